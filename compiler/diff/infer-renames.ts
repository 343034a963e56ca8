import { ownExits } from "../analysis/graph.ts";
import type { Actor, Document, Machine } from "../document.ts";
import { stateKey } from "../names.ts";
import { carry, referenceKey, type Renames } from "../references.ts";
import { normalizeProse } from "./normalize-prose.ts";

/** An element that might have been renamed, and all about it that a rename leaves alone. */
interface Candidate {
  readonly name: string;
  readonly key: string;
  readonly description: string;
  readonly likeness: unknown;
  /** It has no prose, parts or Transitions, so any other such element would look like it. */
  readonly isBlank: boolean;
}

type Describe = (documents: readonly Document[], renames: Renames) => Candidate[];

const ownersIn = (documents: readonly Document[]): (Actor | Machine)[] =>
  documents.filter((document) => document.kind === "actor" || document.kind === "machine");

const machinesIn = (documents: readonly Document[]): Machine[] =>
  documents.filter((document) => document.kind === "machine");

/** Parts may have been renamed too, so without `byPartNames` only their number counts, and the title stands in for missing prose. */
const describeIds =
  (byPartNames: boolean): Describe =>
  (documents) =>
    documents.flatMap(({ role, title, description, ...document }) => {
      if (role.kind !== "feature" && role.kind !== "actor" && role.kind !== "machine") return [];
      const parts =
        document.kind === "page"
          ? machinesIn(documents).flatMap((machine) =>
              machine.path.startsWith(`model/${role.id}/`) ? machine.id : [],
            )
          : [
              ...("states" in document ? document.states : []),
              ...("events" in document ? document.events : []),
            ].map(({ name }) => name);
      return {
        name: role.id,
        key: role.id,
        description: byPartNames ? description : description || (title?.text ?? ""),
        likeness: [role.kind, byPartNames ? parts.sort() : parts.length],
        isBlank: description === "" && parts.length === 0,
      };
    });

const describeEvents: Describe = (documents, renames) => {
  const uses = machinesIn(documents).flatMap(({ id, transitions }) =>
    transitions.map(({ event, source }) => ({ event, at: [carry(id, renames), source] })),
  );
  const usesOf = Map.groupBy(uses, ({ event }) => event);
  return ownersIn(documents).flatMap(({ id, events }) =>
    events.map(({ ref, name, description }) => ({
      name,
      key: ref,
      isBlank: description === "" && !usesOf.has(ref),
      description,
      likeness: [carry(id, renames), (usesOf.get(ref) ?? []).map(({ at }) => at[0]).sort()],
    })),
  );
};

const describeStates: Describe = (documents, renames) =>
  machinesIn(documents).flatMap(({ id, states, transitions, graph }) => {
    const incoming = Map.groupBy(transitions, ({ target }) => target);
    const eventsOf = (some: readonly { event: string }[]): string[] =>
      some.map(({ event }) => carry(event, renames)).sort();
    return states.map(({ name, description, initial, final, children }, index) => ({
      name,
      key: `${id}/${stateKey(name)}`,
      isBlank:
        description === "" &&
        !initial &&
        children.length + ownExits(graph, index).length === 0 &&
        !incoming.has(index),
      description,
      likeness: [
        carry(id, renames),
        [initial, final, children.length],
        eventsOf(ownExits(graph, index).map((exit) => transitions[exit]!)),
        eventsOf(incoming.get(index) ?? []),
      ],
    }));
  });

/**
 * An element was renamed when one went, one came, and nothing but the name tells the two apart. Where
 * several are alike, none is taken for a rename.
 */
export function inferRenames(before: readonly Document[], after: readonly Document[]): Renames {
  const renames = new Map<string, string>();
  for (const describe of [describeIds(true), describeIds(false), describeEvents, describeStates]) {
    const [old, current] = [describe(before, renames), describe(after, new Map())];
    const carriedKey = ({ key }: Candidate): string => referenceKey(carry(key, renames));
    const [oldKeys, currentKeys] = [new Set(old.map(carriedKey)), new Set(current.map(({ key }) => key))];
    const byLikeness = (some: Candidate[]): Map<string, Candidate[]> =>
      Map.groupBy(some, ({ description, likeness }) =>
        JSON.stringify([normalizeProse(description), likeness]),
      );
    const gone = byLikeness(old.filter((candidate) => !currentKeys.has(carriedKey(candidate))));
    const come = byLikeness(current.filter(({ key }) => !oldKeys.has(key)));
    for (const [likeness, from] of gone) {
      const to = come.get(likeness) ?? [];
      if (from.length === 1 && to.length === 1 && !from[0]!.isBlank) renames.set(from[0]!.key, to[0]!.name);
    }
  }
  return renames;
}
