import { rangeAfter, type Range } from "../language/range.ts";
import { Lines, rangeOnLine } from "../language/text-edits.ts";
import type { Document, Machine } from "./document.ts";
import { eventNamesIn, withoutAddresses } from "./event-names.ts";
import { receiversOf, type Model, type Source } from "./model.ts";
import { splitEvent } from "./names.ts";
import { referenceKey } from "./references.ts";
import { requirementSections } from "./requirement-sections.ts";
import type { Element } from "./resolve.ts";

/** A place where one ID, State name or Event name is written. */
export interface Occurrence {
  readonly kind: "id" | "state" | "event";
  /** What it names, which need not exist. */
  readonly ref: string;
  readonly range: Range;
  /** A `title` stands for the ID, which is written only in the file's name. */
  readonly role: "title" | "declaration" | "use";
}

const partOf = (whole: Range, start: number, end: number): Range =>
  rangeOnLine(whole.line, whole.column + start, whole.column + end);

/** The names in a reference such as `requirements/ui#loan/Out/member.RETURN`, which is written at `range`. */
export function occurrencesInReference(text: string, range: Range): Occurrence[] {
  const match =
    /^(?:requirements\/[^#]*#)?(?:([^/.\s]+)(?:\s*\/\s*([^/]*[^/\s]))?\s*(?:\/\s*|$))?(?:(?:([^/.\s]+)\.)?([^/.\s]+))?$/d.exec(
      text,
    );
  if (!match || /^(?:requirements\/[^#]*(?:#general)?|general|specs(?:#.*)?)$/i.test(text)) return [];
  const [, id, state, owner, event] = match;
  const refs = [id, state && `${id!}/${state}`, owner, event && `${owner ?? id ?? ""}.${event}`];
  return (["id", "state", "id", "event"] as const).flatMap((kind, index): Occurrence[] => {
    const ref = refs[index];
    return ref ? [{ kind, ref, range: partOf(range, ...match.indices![index + 1]!), role: "use" }] : [];
  });
}

/** In no particular order. `text` is what the document was lowered from. */
export function occurrencesIn(document: Document, text: string): Occurrence[] {
  const { role, title } = document;
  const lines = new Lines(text);
  if (document.kind === "requirement")
    return document.sections.flatMap(({ range }) => occurrencesInReference(lines.slice(range), range));
  const own: Occurrence[] =
    title && "id" in role ? [{ kind: "id", ref: role.id, range: title.range, role: "title" }] : [];
  if (document.kind === "page")
    return [
      ...own,
      ...document.rules
        .flatMap(({ states }) => states)
        .flatMap(({ range }) => occurrencesInReference(lines.slice(range), range)),
    ];
  const events = document.events.map(({ ref, range }): Occurrence => ({
    kind: "event",
    ref,
    range,
    role: "declaration",
  }));
  return [...own, ...events, ...(document.kind === "machine" ? occurrencesInStates(document, lines) : [])];
}

function occurrencesInStates({ id, states, transitions, events }: Machine, lines: Lines): Occurrence[] {
  const declared = new Set(events.map(({ name }) => name));
  const found = states.map(({ ref, range }): Occurrence => ({
    kind: "state",
    ref,
    range,
    role: "declaration",
  }));
  const useEvent = (ref: string, name: Range, hasOwner: boolean): void => {
    const [owner] = splitEvent(ref);
    if (hasOwner)
      found.push({ kind: "id", ref: owner, range: partOf(name, -owner.length - 1, -1), role: "use" });
    found.push({ kind: "event", ref, range: name, role: "use" });
  };
  for (const { event, eventRange, target, targetName, targetRange, proseRange, clauses } of transitions) {
    const column = eventRange.endColumn - splitEvent(event)[1].length;
    useEvent(event, { ...eventRange, column }, column > eventRange.column);
    found.push({
      kind: "state",
      ref: states[target]?.ref ?? `${id}/${targetName}`,
      range: targetRange,
      role: "use",
    });
    if (!proseRange) continue;

    // In clauses and outside them: a mention that kept the old name would turn a free Event into a bound one.
    const prose = lines.slice(proseRange);
    const words = withoutAddresses(prose);
    const emissionEnds = new Set(
      clauses.flatMap(({ emissions }) => emissions.map(({ range }) => `${range.line}:${range.endColumn}`)),
    );
    let [range, offset] = [proseRange, 0];
    for (const { name, owner, index } of eventNamesIn(prose)) {
      if (!declared.has(name) || (owner ?? id) !== id) continue;
      range = rangeAfter(range, prose.slice(offset, (offset = index)), name.length);
      if (words[index] !== " " || emissionEnds.has(`${range.line}:${range.endColumn}`))
        useEvent(`${id}.${name}`, range, owner !== undefined);
    }
  }
  return found;
}

export const isOccurrenceOf = (ref: string) => {
  const key = referenceKey(ref);
  return (occurrence: Occurrence): boolean =>
    occurrence.ref === ref || (occurrence.kind === "state" && referenceKey(occurrence.ref) === key);
};

/** The only files in which an element's name can occur, its own first. */
export function sourcesNaming(model: Model, element: Element): Source[] {
  const home = element.kind === "feature" ? element.feature.source : element.owner;
  const events =
    element.kind === "event"
      ? [element]
      : [...model.events.values()].filter(({ owner }) => owner.role.id === element.ref);
  const id = element.ref.split(/[/.]/)[0]!;
  const fragments = requirementSections(model).flatMap(({ section, fragment }) =>
    section.text.includes(id) ? fragment : [],
  );
  return [
    ...new Set([
      ...(home ? [home] : []),
      ...events.flatMap((event) => receiversOf(model, event)),
      ...fragments,
      ...model.sources.filter(({ outline }) =>
        outline.rules.some(({ states }) => states.some(({ text }) => text.includes(id))),
      ),
    ]),
  ];
}
