import { tidyName } from "../../../language/tidy.ts";
import { stateKey } from "../../names.ts";
import { LINE_PREFIX, trimCharacters, trimEndCharacters } from "./prose-lines.ts";

/** A Transition in a notation that the grammar does not accept. */
export interface LooseTransition {
  /** The index of the source State, if the line names one. */
  readonly source: number | undefined;
  /** With an owner only if the line has one. */
  readonly event: string;
  readonly target: number;
  readonly prose: string;
}

export interface MachineNames {
  /** State indexes by `stateKey`. */
  readonly states: ReadonlyMap<string, number>;
  readonly events: ReadonlyMap<string, number>;
}

const MAX_EVENT_CANDIDATE_COUNT = 4;
const MAX_STATE_PREFIX_LENGTH = 200;

const DECORATION = "`*_'\"“”‘’";
const EVENT =
  /(?<![\p{L}\d.])(?:([A-Za-z][a-z\d-]{0,63})\.([A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)*)|[A-Z][A-Z\d]*(?:_[A-Z\d]+)*)(?![\p{L}\d])/gu;
const ARROW = /[→⇒⟶⟹➔➜➝➞➡⮕↦]\ufe0f?|[-=–—~]{1,3} ?(?:>{1,2}|&gt;)|&rarr;/;
/** The text between an Event and its target, in a line without an arrow. */
const WORD_ARROW =
  /^[,:]? ?(?:(?:it |we |the \w+ )?(?:(?:go|goes|moves?|leads?|transitions?|returns?|switch|switches) (?:back )?)?to |then |becomes |[-–—=>] )?/i;
const TRIGGER_WORD = /(?:^|[ ,])(?:(?:on|when|upon|if|after|via)(?: event)?|event|transition|trigger)$/i;
/** After a State name, any other word shows that the name is the start of a sentence. */
const AFTER_STATE =
  /^(?:$|[^\p{L}\d/]|(?:if|when|unless|only|on|upon|after|via|and|emits?|else|otherwise)\b)/iu;

/** Matches the longest State name at the start of `text`. */
function matchState(text: string, names: MachineNames): { state: number; rest: string } | undefined {
  const name = text.replace(/^[ `*_'"“‘]+/, "");
  const wordEnds = name.slice(0, MAX_STATE_PREFIX_LENGTH).matchAll(/\S(?![\p{L}\d])/gu);
  for (const { 0: character, index } of [...wordEnds].reverse()) {
    const end = index + character.length;
    const state = names.states.get(stateKey(name.slice(0, end)));
    if (state === undefined) continue;
    const rest = name.slice(end).replace(/^[`*_'"”’]*(?: state\b)? ?/i, "");
    return AFTER_STATE.test(rest) ? { state, rest } : undefined;
  }
  return undefined;
}

/** Joins the fragments of a line that are neither Event nor State, without their separators and brackets. */
function joinFragments(fragments: readonly string[]): string {
  return fragments
    .map((fragment) =>
      trimCharacters(fragment, " :,;/-–—").replace(/^\.$|^\(([^()]*)\)\.?$|^\[([^[\]]*)\]$/, "$1$2"),
    )
    .filter((fragment) => fragment !== "")
    .join("; ");
}

/** Splits the text before the Event or the arrow into a source State and other prose. */
function parseLeadingText(text: string, names: MachineNames): { source: number | undefined; prose: string } {
  const prose = trimCharacters(text, " :,+-–—(").replace(TRIGGER_WORD, "");
  const name = trimCharacters(prose.replace(/^(?:from|in) /i, ""), `${DECORATION} :,`);
  const source = names.states.get(stateKey(name));
  return { source, prose: source === undefined && name !== "" ? prose : "" };
}

/** Parses ``Source on `EVENT` guard → Target: prose``, given the text before and after the Event. */
function parseEventFirst(
  before: string,
  event: string,
  after: string,
  names: MachineNames,
): LooseTransition | undefined {
  const { source, prose } = parseLeadingText(before, names);
  const arrow = ARROW.exec(after);
  const guard = arrow ? after.slice(0, arrow.index) : "";
  // Without an arrow, only a line that starts with its Event differs from a sentence.
  if (arrow ? /[.!?] /.test(guard) : prose !== "") return undefined;
  const target = matchState(after.slice(guard.length + (arrow ?? WORD_ARROW.exec(after)!)[0].length), names);
  return target && { source, event, target: target.state, prose: joinFragments([prose, guard, target.rest]) };
}

/** Parses ``Source → Target on `EVENT`: prose``, given the text before and after the Event. */
function parseTargetFirst(
  before: string,
  event: string,
  after: string,
  names: MachineNames,
): LooseTransition | undefined {
  const arrow = ARROW.exec(before) ?? /^(?:(?:go|goes|moves?) )?to /i.exec(before);
  const target = arrow && matchState(before.slice(arrow.index + arrow[0].length), names);
  if (!target || trimCharacters(target.rest, " :,-–—([").replace(TRIGGER_WORD, "") !== "") return undefined;
  const { source, prose } = parseLeadingText(before.slice(0, arrow.index), names);
  return { source, event, target: target.state, prose: joinFragments([prose, after.replace(/^[)\]]/, "")]) };
}

/** Parses a table row in which one cell is the Event and one or two cells are States. */
function parseTableRow(
  before: string,
  event: string,
  after: string,
  names: MachineNames,
): LooseTransition | undefined {
  const [cellsBefore, cellsAfter] = [before.split("|"), after.split("|")];
  if (`${cellsBefore.pop()!}${cellsAfter.shift()!}`.trim() !== "") return undefined;
  const states: number[] = [];
  const fragments: string[] = [];
  for (const cell of [...cellsBefore, ...cellsAfter]) {
    const name = trimCharacters(cell.replace(ARROW, ""), `${DECORATION} `);
    const state = names.states.get(stateKey(name));
    if (state !== undefined && states.length < 2) states.push(state);
    else if (name !== "") fragments.push(cell);
  }
  const target = states.pop();
  return target === undefined
    ? undefined
    : { source: states[0], event, target, prose: joinFragments(fragments) };
}

/** Returns the Transition that `line` describes, if it has an Event name and a target among `names.states`. */
export function parseLooseTransition(line: string, names: MachineNames): LooseTransition | undefined {
  const text = tidyName(line).replace(LINE_PREFIX, "");
  const candidates = [...text.matchAll(EVENT)].flatMap(({ 0: written, 1: owner, 2: name, index }) => {
    const event = owner === undefined ? written : `${owner.toLowerCase()}.${name!.toUpperCase()}`;
    const isLikely = owner === undefined ? names.events.has(written) : event === written;
    return { event, start: index, end: index + written.length, isLikely };
  });
  candidates.sort((a, b) => Number(b.isLikely) - Number(a.isLikely));
  for (const { event, start, end } of candidates.slice(0, MAX_EVENT_CANDIDATE_COUNT)) {
    const before = trimEndCharacters(text.slice(0, start), `${DECORATION}[`);
    const after = text.slice(end).replace(/^[`*_'"”’\]]+/, "");
    const transition =
      (text.includes("|") ? parseTableRow(before, event, after, names) : undefined) ??
      parseEventFirst(before, event, after, names) ??
      parseTargetFirst(before, event, after, names);
    if (transition) return transition;
  }
  return undefined;
}

/** The canonical text of a Transition, without its bullet. */
export const formatTransition = (event: string, targetName: string, prose: string): string =>
  `\`${event}\` → ${targetName}${prose && `: ${prose}`}`;
