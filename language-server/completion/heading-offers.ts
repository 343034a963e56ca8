import { CompletionItemKind as Kind } from "vscode-languageserver";
import { NONE } from "../../compiler/analysis/graph.ts";
import type { Actor, Machine } from "../../compiler/document.ts";
import { isEventName, splitEvent } from "../../compiler/names.ts";
import { usesOf } from "../../compiler/outline.ts";
import { offerOfNames, restOfName, type Choice, type Cursor, type Offer } from "./cursor.ts";

export const sectionAt = ({ sections }: Actor | Machine, line: number) =>
  sections.findLast(({ range }) => range.line < line)?.kind;

/** The Events of this owner that Transitions are on, or emit, and that it does not declare yet. */
function wantedEvents({ file: { model } }: Cursor, owner: Actor | Machine): string[] {
  const used = model.wiring
    .filter(({ uses }) => uses.includes(undefined))
    .flatMap(({ source }) => usesOf(source.outline));
  const received = used
    .filter((ref) => ref.startsWith(`${owner.id}.`) && !model.events.has(ref))
    .map((ref) => splitEvent(ref)[1]);
  const emissions =
    owner.kind === "machine"
      ? owner.transitions.flatMap(({ clauses }) => clauses).flatMap((clause) => clause.emissions)
      : [];
  return [
    ...received,
    ...emissions.filter(({ event }) => event === NONE).map(({ text }) => text.replace(`${owner.id}.`, "")),
  ].filter(isEventName);
}

export function headingOffer(cursor: Cursor, owner: Actor | Machine): Offer | undefined {
  const { before, after, line, isAsked } = cursor;
  const [, hashes, typed = ""] = /^(#{2,6}) +(.*)$/.exec(before) ?? [];
  if (hashes === undefined) return undefined;
  const named = (names: readonly string[], kind: Kind, detail?: string): Choice[] =>
    [...new Set(names)].map((label) => ({ label, kind, detail }));

  if (hashes === "##") {
    const present = owner.sections
      .filter(({ range }) => range.line !== line)
      .map(({ kind }) => kind as string);
    const titles = (owner.kind === "machine" ? ["States", "Events"] : ["Events"]).filter(
      (title) => !present.includes(title.toLowerCase()),
    );
    return offerOfNames(typed, after, named(titles, Kind.Keyword));
  }
  const section = sectionAt(owner, line);
  if (section === "events")
    return { typed, choices: named(wantedEvents(cursor, owner), Kind.Event, "used, and not declared yet") };
  if (section !== "states" || owner.kind !== "machine") return undefined;

  const marker = (isAsked ? /(?<=\S)(?: ?\(\w*| )$/ : /(?<=\S) ?\(\w*$/).exec(typed)?.[0];
  if (marker !== undefined) {
    const choices = ["initial", "final"].map((word): Choice => ({
      label: `(${word})`,
      kind: Kind.Keyword,
      text: ` (${word})`,
      filterText: `${marker.startsWith(" ") ? " " : ""}(${word})`,
    }));
    const closed = after.startsWith(")") ? 1 : 0;
    const rest = restOfName(marker, after, ["(initial)", "(initial", "(final)", "(final"]);
    return { typed: marker, replacesAfter: rest || closed, choices };
  }
  const missing = owner.transitions
    .filter(({ target }) => target === NONE)
    .map(({ targetName }) => targetName);
  return { typed, choices: named(missing, Kind.EnumMember, "a target, and not a State yet") };
}
