/* oxlint-disable no-control-regex -- \x01 is COMMENT_FILLER */
import { NEAR_CLAUSE } from "../../../language/line-shapes.ts";
import { rangeAfter } from "../../../language/range.ts";
import type { Remark } from "../../../language/remark.ts";
import type { Transition } from "../../document.ts";
import { matchAt } from "../lower-clauses.ts";
import type { MachineContext } from "./machine-context.ts";
import {
  containsComment,
  getLinesRange,
  LINE_PREFIX,
  trimEndCharacters,
  type ProseLine,
} from "./prose-lines.ts";

const VERBS = "em+it+(?:s|ed|ing)?|sends?|fires?|raises?|publish(?:es)?|triggers?|dispatch(?:es)?|produces?";
export const EMISSION_VERB = new RegExp(String.raw`(?<![a-z\d])(?:${VERBS})(?![a-z\d])`, "i");
const VERB_PHRASE = new RegExp(
  String.raw`${EMISSION_VERB.source}[*_\`]{0,2}(?:[\s:=(→>-]{0,12}(?:the|an?|both|either|events?|one of)(?=[\s:])){0,3}[\s:=(→>-]{0,12}`,
  "gi",
);
const NAME =
  /[`*_'"“‘[]{0,3}((?:[a-z][a-z\d-]{0,63}\.)?[a-z][a-z\d]*(?:_[a-z\d]+)*)(?![\p{L}\d])[`*_'"”’]{0,3}(?:\](?<=\[\S{1,200}))?/iuy;
const SEPARATOR = /\s{0,12}(?:[,&+/|]\s{0,12})?(?:(?:and|or|then|also|plus)\s{1,12}){0,2}/iy;
const SUFFIX = / events?\b/iy;
const CLAUSE_BOUNDARY = /(?:^|[;,.]|\b(?:and|then))$/i;
const SUBJECT = /(?<![\p{L}\d])(?:(?:it|this|which|also|will|should|must)\s+){1,2}$/iu;
const NEGATION = /(?:\b(?:never|not|no|nor|neither|without|cannot|nothing|instead)\b|n['’]t\b)[^;,.]*$/i;
const ENTRY_ACTION = /^[*_]{0,2}(?:on )?(?:entry|enter|entering|exit)\b[*_]{0,2} ?[:,/]?[*_]{0,2} ?/i;
/** How far before a verb its punctuation, subject and negation are searched for. */
const LOOKBEHIND_LENGTH = 60;

/** A clause in a spelling that `lowerClauses` does not read, by its offsets in the prose. */
interface LooseClause {
  readonly start: number;
  readonly end: number;
  readonly names: readonly string[];
  readonly replacement: string;
}

/** Reads the list of declared Events at `offset`. `isLenient` also accepts other letter case and misspellings. */
function parseEventList(context: MachineContext, prose: string, offset: number, isLenient: boolean) {
  const names: string[] = [];
  let end = offset;
  let conjunction = "and";
  for (let separator = "", match; (match = matchAt(NAME, prose, end + separator.length));) {
    const written = match[1]!.replace(`${context.id}.`, "");
    const name = isLenient && names.length === 0 ? written.toUpperCase() : written;
    const mayBeMisspelled = isLenient && match[0] === name;
    const declared = context.names.events.has(name)
      ? name
      : mayBeMisspelled && context.findMisspelledEvent(name);
    // In lower case and followed by a word, as in "emits paid invoices", a name is ordinary prose.
    const isInSentence = name !== written && matchAt(/ \p{L}/uy, prose, match.index + match[0].length);
    if (!declared || isInSentence) break;
    names.push(declared);
    if (/or|[/|]/i.test(separator)) conjunction = "or";
    end = match.index + match[0].length;
    separator = matchAt(SEPARATOR, prose, end)![0];
  }
  const spans = names.map((name) => `\`${name}\``);
  const list = [spans.slice(0, -1).join(", "), spans.at(-1)].filter(Boolean).join(` ${conjunction} `);
  return { names, list, end: end + (matchAt(SUFFIX, prose, end)?.[0].length ?? 0) };
}

function parseLooseClause(
  context: MachineContext,
  prose: string,
  verb: RegExpExecArray,
): LooseClause | undefined {
  const isEmitVerb = /^em/i.test(verb[0]);
  const {
    names,
    list,
    end: listEnd,
  } = parseEventList(context, prose, verb.index + verb[0].length, isEmitVerb);
  const before = prose.slice(Math.max(0, verb.index - LOOKBEHIND_LENGTH), verb.index);
  if (names.length === 0 || NEGATION.test(before)) return undefined;

  // `gap` is the bullet, bracket, emphasis or subject between the previous word and the verb.
  const stripped = trimEndCharacters(before.replace(SUBJECT, ""), " \t\n([*_`/+•:>→=-–—");
  const closers = stripped === "" ? "" : /^[*_`]*/.exec(before.slice(stripped.length))![0];
  const gap = before.slice(stripped.length + closers.length);
  const isAtBoundary = CLAUSE_BOUNDARY.test(stripped + closers);
  if (!isAtBoundary && gap.trim() === "" && !/^emits/i.test(verb[0])) return undefined;

  const end = listEnd + (verb[0].includes("(") && prose[listEnd] === ")" ? 1 : 0);
  const closer = /[([]/.test(gap) ? matchAt(/\.?[)\]][*_]{0,2}/y, prose, end)?.[0] : "";
  if (closer === undefined) return { start: verb.index, end, names, replacement: `then emits ${list}` };
  const keepsBlanks = isAtBoundary || gap.includes("\n");
  const start = verb.index - (keepsBlanks ? gap.trimStart() : gap).length;
  const prefix = isAtBoundary ? "" : keepsBlanks ? "then " : "; ";
  return { start, end: end + closer.length, names, replacement: `${prefix}emits ${list}` };
}

function* findLooseClauses(context: MachineContext, prose: string): Generator<LooseClause> {
  let previousEnd = 0;
  for (const verb of prose.matchAll(VERB_PHRASE)) {
    const clause = verb.index < previousEnd ? undefined : parseLooseClause(context, prose, verb);
    if (!clause) continue;
    previousEnd = clause.end;
    yield clause;
  }
}

const listEmittedNames = ({ id }: MachineContext, { clauses }: Transition): string[] =>
  clauses.flatMap(({ emissions }) => emissions.map(({ text }) => text.replace(`${id}.`, "").toUpperCase()));

/** Finds the clauses that `transition` does not emit in `prose`, the image of its prose token. */
export function findNearClauses(context: MachineContext, transition: Transition, prose: string): Remark[] {
  const emittedNames = new Set(listEmittedNames(context, transition));
  const remarks: Remark[] = [];
  let origin = transition.proseRange!;
  let originOffset = 0;
  for (const { start, end, names, replacement } of findLooseClauses(context, prose)) {
    if (names.every((name) => emittedNames.has(name))) continue;
    const text = prose.slice(start, end);
    origin = rangeAfter(origin, prose.slice(originOffset, start), 0);
    originOffset = start;
    const { endLine, endColumn } = rangeAfter(origin, text, 0);
    remarks.push({
      kind: "ignored-clause",
      text: text.replace(/[\s\x01]+/g, " ").trim(),
      range: { ...origin, endLine, endColumn },
      replacement: containsComment(text) ? undefined : replacement,
    });
  }
  return remarks;
}

/** Checks the first line of State prose after `transition` for a clause that was meant to continue it. */
export function findDetachedClause(
  context: MachineContext,
  transition: Transition,
  { text, range }: ProseLine,
): Remark | undefined {
  const { endLine } = transition.proseRange ?? transition.targetRange;
  const body = text.replace(LINE_PREFIX, "");
  const isAdjacent = range.line === endLine + 1;
  if (!isAdjacent && body === text) return undefined;
  const [clause] = findLooseClauses(context, body);
  const startsWithClause = clause !== undefined && /^(?:and |then )?$/i.test(body.slice(0, clause.start));
  if (!startsWithClause && !(isAdjacent && body === text && NEAR_CLAUSE.test(text))) return undefined;

  const remark = { kind: "ignored-clause", text: text.trimStart(), range, isDetached: true } as const;
  const gap = getLinesRange(endLine + 1, range.line - 1);
  if (containsComment(text) || context.getLines().slice(gap).trim() !== "") return remark;
  const needsConjunction = clause?.start === 0 && !CLAUSE_BOUNDARY.test(transition.prose);
  const corrected = clause ? body.slice(0, clause.start) + clause.replacement + body.slice(clause.end) : body;
  const replacement = `  ${needsConjunction ? "then " : ""}${corrected}`;
  if (isAdjacent) return { ...remark, replacement };
  return { ...remark, replacement, edits: [{ range: { ...range, line: gap.line }, text: replacement }] };
}

/** Checks a line of the prose of `state` for an entry or exit action, which the language does not have. */
export function findStateAction(
  context: MachineContext,
  state: number,
  { text, range }: ProseLine,
): Remark | undefined {
  const body = text.replace(LINE_PREFIX, "");
  const action = body.replace(ENTRY_ACTION, "");
  if (action === text) return undefined;
  const [clause] = findLooseClauses(context, action);
  if (clause?.start !== 0) return undefined;
  const keys = (context.emissionKeys ??= new Set(
    context.transitions.flatMap((transition) =>
      listEmittedNames(context, transition).flatMap((name) => [
        `${transition.source} ${name}`,
        `${transition.target} ${name}`,
      ]),
    ),
  ));
  if (clause.names.every((name) => keys.has(`${state} ${name}`))) return undefined;
  return { kind: "ignored-clause", text: text.trimStart(), range, isDetached: true };
}
