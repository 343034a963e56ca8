import { endOfLine, evenBlanks, skipBlanksBack } from "./blanks.ts";
import { findLiterals } from "./find-literals.ts";
import { LineLexer, type FileKind } from "./line-lexer.ts";
import { FRONT_MATTER } from "./line-shapes.ts";
import { placeRemarks, type Remark } from "./remark.ts";
import { T } from "./parser.generated.ts";
import { TokenWriter, type Token } from "./token-writer.ts";

export interface Tokenized {
  readonly tokens: Token[];
  readonly remarks: readonly Remark[];
  /** The text has no comment, no trailing space and nothing to normalise. */
  readonly isTidy: boolean;
}

const FILE_TOKENS = {
  system: T.SYSTEM_FILE,
  feature: T.FEATURE_FILE,
  actor: T.ACTOR_FILE,
  machine: T.MACHINE_FILE,
  requirement: T.REQUIREMENT_FILE,
};

/** Most files have only Latin letters, punctuation and arrows. One look then shows that there is nothing to even out or normalise. */
const UNUSUAL = /[\u0300-\u200f\r\u00a0\u2028-\u2191\u2193-\uffff]/;

/** Turns any text into tokens that the grammar accepts for a file of this kind. */
export function tokenize(source: string, kind: FileKind): Tokenized {
  const isPlain = !UNUSUAL.test(source);
  const even = isPlain ? source : evenBlanks(source);
  const frontMatterEnd = FRONT_MATTER.exec(even)?.[0].length ?? 0;
  const { text, fences, remarks } = findLiterals(even, frontMatterEnd);
  const out = new TokenWriter(text, FILE_TOKENS[kind]);
  const lexer = new LineLexer(text, kind, out, remarks);

  let fenceEnd = -1;
  let isTidy = text === even && (isPlain || text.normalize() === text);
  for (let start = 0; start <= text.length;) {
    const lineEnd = endOfLine(text, start);
    const end = skipBlanksBack(text, start, lineEnd);
    if (end < lineEnd) isTidy = false;
    out.startLine(start);
    if (fences.size > 0) fenceEnd = fences.get(start) ?? fenceEnd;

    if (end === start) lexer.blank(start, lineEnd);
    else if (start < frontMatterEnd) out.addProse(T.FRONT_MATTER, start, end);
    else if (start < fenceEnd) lexer.prose(start, end);
    else lexer.line(start, end);
    start = lineEnd + 1;
  }
  lexer.closeStates(0, text.length);
  return {
    tokens: lexer.ruleTokens.length > 0 ? out.tokens.concat(lexer.ruleTokens) : out.tokens,
    remarks: placeRemarks(text, remarks),
    isTidy,
  };
}
