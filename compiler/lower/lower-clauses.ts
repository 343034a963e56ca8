/* oxlint-disable no-control-regex -- \x01 stands in for the characters of a comment */
import { rangeAfter, type Range } from "../../language/range.ts";
import { NONE } from "../analysis/graph.ts";
import type { Clause, Emission } from "../document.ts";
import { eventNamesIn } from "../event-names.ts";
import { isEventName } from "../names.ts";
import type { DraftEvent } from "./lower-owner.ts";

export const NO_CLAUSES: readonly Clause[] = [];

const EMITS = /emits[\s\x01]+/gi;
const CLAUSE_START = /(?<=(?:^|[;,.]|\b(?:and|then)[\s\x01])[\s\x01]*)/iy;
const NAME = /`((?:[\w-]+\.)?\w+)`|(?:[a-z][a-z0-9-]*\.)?[A-Z][A-Z0-9_]*(?![\w\u00c0-\u024f])/y;
const SEPARATOR = /(?:\s*,\s*|\s+(?=(?:and|or)\s))(?:(and|or)\s+)?/iy;

export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

const looksDeclared = (name: string, events: ReadonlyMap<string, number>): boolean =>
  isEventName(name.replace(/^.*\./, "")) || events.has(name.toUpperCase());

/** Most prose has neither a code span nor a word in capitals, and so no clause and no mention. */
export const mayNameEvent = (prose: string): boolean => /[A-Z](?![a-z])/.test(prose) || prose.includes("`");

/** Reads the `emits` clauses in a Transition's prose, and adds what is left of the prose to `otherProse`. */
export function lowerClauses(
  prose: string,
  range: Range,
  machine: string,
  events: ReadonlyMap<string, number>,
  otherProse: string[],
): readonly Clause[] {
  let clauses: Clause[] | undefined;
  let readUpTo = 0;
  let lastStart = 0;

  for (let verb = matchAt(EMITS, prose, 0); verb; verb = EMITS.exec(prose)) {
    if (!matchAt(CLAUSE_START, prose, verb.index)) continue;
    const emissions: Emission[] = [];
    let oneOf = false;
    let conjunction: string | undefined;

    for (let at = verb.index + verb[0].length, name; (name = matchAt(NAME, prose, at));) {
      const { 0: whole, 1: quoted } = name;
      const text = quoted ?? whole;
      const own = text.startsWith(`${machine}.`) ? text.slice(machine.length + 1) : text;
      const event = events.get(own) ?? NONE;
      // A bare word in capitals may be any abbreviation ("emits PDF invoices"), and a code span any code.
      if (event !== NONE || (quoted && looksDeclared(own, events))) {
        const start = quoted ? at + 1 : at;
        range = rangeAfter(range, prose.slice(lastStart, start), text.length);
        lastStart = start;
        emissions.push({ text, range, event });
        otherProse.push(prose.slice(readUpTo, start));
        readUpTo = start + text.length;
        oneOf ||= conjunction?.toLowerCase() === "or";
      }
      const separator = matchAt(SEPARATOR, prose, at + whole.length);
      if (!separator) break;
      conjunction = separator[1];
      at = separator.index + separator[0].length;
    }
    if (emissions.length > 0) (clauses ??= []).push({ oneOf, emissions });
  }
  otherProse.push(prose.slice(readUpTo));
  return clauses ?? NO_CLAUSES;
}

/**
 * An Event is bound when a clause names it and the Transitions mention it nowhere else. Returns whether
 * `otherProse` has a name that could be one of `events`.
 */
export function bindEvents(
  events: readonly DraftEvent[],
  indexes: ReadonlyMap<string, number>,
  emitted: readonly number[],
  otherProse: readonly string[],
  machine: string,
): boolean {
  if (events.length === 0) return false;
  let hasMention = false;
  for (const event of emitted) events[event]!.binding = "bound";
  for (const { name, owner = machine } of eventNamesIn(otherProse.join("\n"))) {
    const event = events[indexes.get(name) ?? NONE];
    if (owner !== machine) continue;
    if (event?.binding === "bound") event.binding = "mentioned";
    hasMention ||= event !== undefined || name.length > 1;
  }
  return hasMention;
}
