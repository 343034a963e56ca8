import type { TokenType } from "chevrotain";
import { rangeAfter, type Range } from "./range.ts";
import { T } from "./parser.generated.ts";
import { createToken, type Token } from "./token-writer.ts";

/** Between two words of one item, which may go on in indented lines. \x01 is COMMENT_FILLER. */
const GAP = String.raw`[ \t\x01]*(?:\n[ \t]+)?`;
const STATE = String.raw`\`[^\`\n/]+/[^\`\n]+\``;
const RULE = new RegExp(
  String.raw`([-*][ \t]+)(never${GAP}${STATE}(?:${GAP}(?:,${GAP}and|,|and)${GAP}${STATE})+)${GAP}(?::${GAP}(.*(?:\n[ \t]+\S.*)*)|(?:\.[ \t\x01]*)?$(?!\n[ \t][ \t\x01]*[^\s\x01]))`,
  "imy",
);

/** The tokens of the `never` rule that begins a line, if one does. */
export function neverTokens(text: string, start: number, line: number): Token[] | undefined {
  RULE.lastIndex = start;
  const [whole, bullet = "", head = "", prose] = RULE.exec(text) ?? [];
  if (whole === undefined) return undefined;
  let range: Range = { line, column: 1, endLine: line, endColumn: 1 };
  let last = 0;
  const tokenAt = (type: TokenType, at: number, image: string): Token => {
    range = rangeAfter(range, whole.slice(last, (last = at)), image.split("\n", 1)[0]!.length);
    return createToken(type, image, start + at, range);
  };
  return [
    tokenAt(T.NEVER, bullet.length, head),
    ...[...head.matchAll(/`([^`]+)`/g)].map(({ 1: ref = "", index }) =>
      tokenAt(T.STATE_REFERENCE, bullet.length + index + 1 + ref.search(/\S|$/), ref.trim()),
    ),
    ...(prose ? [tokenAt(T.TRANSITION_PROSE, whole.length - prose.length, prose)] : []),
  ];
}
