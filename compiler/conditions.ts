import { CONDITIONAL, EXACT, OTHERWISE, type TransitionKind } from "./analysis/graph.ts";
import type { Transition } from "./document.ts";

/** The first word of the prose, followed by its end or by punctuation. `always-on` is not a keyword. */
const KEYWORD = /^(?:(always)|otherwise|else)\s*(?:$|[\p{Terminal_Punctuation}(…–—]|-(?:\s|$))/iu;

/** The first two characters of `text` as one number, ignoring the case of ASCII letters. */
const getPrefixCode = (text: string): number => (text.charCodeAt(0) << 16) | text.charCodeAt(1) | 0x200020;
const KEYWORD_PREFIXES = ["always", "otherwise", "else"].map(getPrefixCode);

/** Most prose fails this test, which is cheaper than `KEYWORD`. */
const mayStartWithKeyword = (prose: string): boolean => KEYWORD_PREFIXES.includes(getPrefixCode(prose));

const WORD = /[a-z][a-z0-9-]*\.[A-Z]\w*|[\p{L}\p{N}_]+/gu;
const LEADING_ORDINARY_WORD = /^(?!(?:[Ee]mits|[Aa]nd|[Oo]r|[Tt]hen) )[A-Za-z][a-z]+ /;
const CLAUSE_WORD = /^(?:emits|and|or|then)$/i;

function hasProseBeyondClauses({ prose, clauses }: Transition): boolean {
  if (clauses.length === 0 || LEADING_ORDINARY_WORD.test(prose)) return true;
  const names = new Set<string>();
  for (const { emissions } of clauses) for (const { text } of emissions) names.add(text);
  WORD.lastIndex = 0;
  for (let match; (match = WORD.exec(prose));)
    if (!names.has(match[0]) && !CLAUSE_WORD.test(match[0])) return true;
  return false;
}

export function getTransitionKind(transition: Transition): TransitionKind {
  if (transition.prose === "") return EXACT;
  const keyword = mayStartWithKeyword(transition.prose) && KEYWORD.exec(transition.prose);
  if (keyword) return keyword[1] ? EXACT : OTHERWISE;
  return hasProseBeyondClauses(transition) ? CONDITIONAL : EXACT;
}

/** Whether its prose may be a condition. Every other Transition is exact, including an `otherwise` exit. */
export const isConditional = (transition: Transition): boolean =>
  getTransitionKind(transition) === CONDITIONAL;

/** For an exact Transition whose description reads as a condition: its keyword, and the `if` or `unless`. */
export function findIgnoredCondition({ prose }: Transition): { keyword: string; word: string } | undefined {
  if (!mayStartWithKeyword(prose) || !KEYWORD.test(prose)) return undefined;
  const word = /(?<![\p{L}\p{N}_-])(?:if|unless)(?![\p{L}\p{N}_-])/iu.exec(
    prose.replace(/`[^`]*`/g, ""),
  )?.[0];
  return word === undefined ? undefined : { keyword: /^\w+/.exec(prose)![0], word };
}
