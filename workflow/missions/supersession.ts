import { compareText } from "../../compiler/diagnostic.ts";
import { idKey } from "../cards/card.ts";

/** A record that names the records that it replaces. `supersedes` is null in stored format 1. */
export interface SupersedingRecord {
  readonly id: string;
  readonly fields: { readonly supersedes: readonly string[] | null };
}

/** All the records of one subject, such as the revisions of one criterion. */
export interface RecordHistory<Item> {
  /** Each record comes after the records that it supersedes. */
  readonly records: readonly Item[];
  /** The records that nothing supersedes, sorted by ID. A merge of branches can leave several. */
  readonly heads: readonly Item[];
  /** The `supersedes` field of the next record. */
  readonly nextSupersedes: readonly string[];
}

/** Depth-first post-order. It is iterative, because a chain can be deeper than the call stack. */
function listReachable<Item>(roots: readonly Item[], getSuperseded: (record: Item) => Item[]): Set<Item> {
  const visited = new Set<Item>();
  const finished = new Set<Item>();
  const stack = roots.toReversed().map((record) => ({ record, isExpanded: false }));
  for (let frame = stack.pop(); frame; frame = stack.pop()) {
    const { record, isExpanded } = frame;
    if (isExpanded) finished.add(record);
    else if (!visited.has(record)) {
      visited.add(record);
      stack.push({ record, isExpanded: true });
      for (const superseded of getSuperseded(record).reverse())
        stack.push({ record: superseded, isExpanded: false });
    }
  }
  return finished;
}

/**
 * Orders `records`, which are sorted by creation time, by their `supersedes` fields.
 *
 * Format 1 stored no order but the creation time. So of the format 1 records that no record names, one is a
 * head: the last that satisfies `isApplicable`, or else the last.
 */
export function buildHistory<Item extends SupersedingRecord>(
  records: readonly Item[],
  isApplicable: (record: Item) => boolean = () => true,
): RecordHistory<Item> {
  const recordsById = new Map(records.map((record) => [idKey(record.id), record]));
  const getSuperseded = ({ fields }: Item): Item[] =>
    (fields.supersedes ?? []).flatMap((id) => recordsById.get(idKey(id)) ?? []);
  const superseded = new Set(records.flatMap(getSuperseded));
  const reachable = listReachable(
    records.filter((record) => !superseded.has(record)),
    getSuperseded,
  );
  // Only a cycle, written by hand, makes a record unreachable. It must not hide its records.
  const candidates = records.filter((record) => !superseded.has(record) || !reachable.has(record));
  const format1Records = candidates.filter(({ fields }) => fields.supersedes === null);
  const format1Head = format1Records.findLast(isApplicable) ?? format1Records.at(-1);
  return {
    records: [...listReachable(records, getSuperseded)],
    heads: candidates
      .filter((record) => record.fields.supersedes !== null || record === format1Head)
      .sort((left, right) => compareText(left.id, right.id)),
    nextSupersedes: candidates.map(({ id }) => id),
  };
}

/** One history for each subject that `getSubject` returns. */
export const buildHistories = <Item extends SupersedingRecord>(
  records: readonly Item[],
  getSubject: (record: Item) => string,
): Map<string, RecordHistory<Item>> =>
  new Map([...Map.groupBy(records, getSubject)].map(([subject, group]) => [subject, buildHistory(group)]));

/** `heads` if they differ in content, which is a fork; otherwise empty. */
export const listForkedHeads = <Item>(
  heads: readonly Item[],
  getContent: (record: Item) => unknown,
): readonly Item[] =>
  heads.length > 1 && new Set(heads.map((head) => JSON.stringify(getContent(head)))).size > 1 ? heads : [];

/** Resolving a fork copies the kept record. References to the original then apply to the copy. */
export const getOriginalId = (record: {
  readonly id: string;
  readonly fields: { readonly restates: string | null };
}): string => idKey(record.fields.restates ?? record.id);
