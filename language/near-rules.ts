import { COMMENT_FILLER } from "./blanks.ts";

/** An item that begins with `never` and names a State, as far as one line can tell that from a path. */
const NEVER_ITEM =
  /^(?:[-*+•–]|\d{1,9}[.)])[ \t]*[*_]{0,2}[Nn][Ee][Vv][Ee][Rr][*_:]{0,3}[ \t]+(?:\w+ ){0,3}(?:`[a-z][a-z0-9-]*\/\p{Lu}[^`/.]*`|`?[a-z][a-z0-9-]*[/.](?:\p{Lu}[^`/.]*|[^`/.]+`)`?(?:,| and| or| with| while| &) `?[a-z][a-z0-9-]*[/.](?:\p{Lu}|(?<=\/)[^`/.]+`))/u;

const PREFIX = String.raw`^(?:> ?)?(?:(?:[-*+•–]|\d{1,9}[.)]) {0,4})?(?:\[[ x]\] )?`;
const QUOTED_STATE = String.raw`\x60[a-z][a-z0-9-]*/\p{Lu}[^\x60/.]*\x60`;
const CONJUNCTION = String.raw`(?:,? (?:and|AND|with|while|together with|&&?|\+) |, )`;
const QUOTED_STATES = `${QUOTED_STATE}(?:${CONJUNCTION}${QUOTED_STATE})+`;
const PROHIBITION = String.raw`(?:(?:[Rr]ule|[Ii]nvariant): )?[*_]{0,2}(?:[Nn]ever|NEVER|[Nn]ot both)[*_:]{0,3} (?:\w+ ){0,3}`;
const TOGETHER = String.raw`(?: be)?(?: both| active| true)*(?: both| active| together| at once| at the same time| coexist| overlap)(?: be)?(?: active| true)?`;

/** Two or more States in code spans, after "never" or before "must never be active together". */
const NEVER_SENTENCE = String.raw`${PREFIX}(?:${PROHIBITION}${QUOTED_STATES}|${QUOTED_STATES}:? (?:(?:must|may|can|should|are) )?(?:never|not|cannot)${TOGETHER})`;

const BARE_STATE = String.raw`[a-z][a-z0-9-]*[/.]\p{Lu}[\p{L}\d]*`;
const STATE = String.raw`\x60[a-z][a-z0-9-]*[/.][^\x60/.]+\x60|${BARE_STATE}(?= ?(?:[,:.&+]|and |with |while |$))`;
const STATE_LIST = `^(?:${STATE})(?:${CONJUNCTION}(?:${STATE}))+`;
const BEFORE_STATES = `${PREFIX}(?:${PROHIBITION})?`;
const AFTER_STATES = new RegExp(
  String.raw`^(?::? (?:(?:must|may|can|should|are) )?(?:never|not|cannot))?(?:${TOGETHER})?[ .,;:*_–—-]*`,
);

/** Patterns with Unicode classes take milliseconds to compile, so they are only built for a line that passes this. */
const MAY_BE_RULE = /^(?=.*[a-z\d][/.]\S).*?(?:never|not)/i;

/** Whether `line`, without its indentation, was probably meant as a `never` rule. */
export const isNearRule = (line: string): boolean =>
  MAY_BE_RULE.test(line) && (NEVER_ITEM.test(line) || new RegExp(NEVER_SENTENCE, "u").test(line));

/** The rule that `line` was meant as; `undefined` if it has no list of States that must not all be active. */
export function formatNearRule(line: string): string | undefined {
  const text = line.replace(new RegExp(BEFORE_STATES), "");
  const list = new RegExp(STATE_LIST, "u").exec(text)?.[0];
  if (list === undefined || line.includes(COMMENT_FILLER)) return undefined;
  const prose = text.slice(list.length).replace(AFTER_STATES, "");
  // Moving a further State into the prose would change the rule.
  if (/^(?:or|and) /i.test(prose)) return undefined;
  const states = list
    .match(new RegExp(STATE, "gu"))!
    .map((state) => `\`${state.replaceAll("`", "").replace(".", "/")}\``);
  return `- never ${states.slice(0, -1).join(", ")} and ${states.at(-1)!}${prose && `: ${prose}`}`;
}
