import { COMMENT_FILLER, skipBlanksBack } from "../../../language/blanks.ts";
import { findLiterals } from "../../../language/find-literals.ts";
import type { Range } from "../../../language/range.ts";
import { rangeOnLine } from "../../../language/text-edits.ts";

export interface ProseLine {
  /** Includes the indentation; excludes trailing blanks and a trailing comment. */
  readonly text: string;
  readonly range: Range;
}

/** Lists the non-blank lines outside code fences of the prose token `image`, which starts at `origin`. */
export function listProseLines(image: string, origin: Range): ProseLine[] {
  const { fences } = findLiterals(image, 0);
  const lines: ProseLine[] = [];
  let offset = 0;
  let fenceEnd = -1;
  for (const [index, rawLine] of image.split("\n").entries()) {
    fenceEnd = fences.get(offset) ?? fenceEnd;
    const text = rawLine.slice(0, skipBlanksBack(rawLine, 0, rawLine.length));
    const column = index === 0 ? origin.column : 1;
    if (text !== "" && offset >= fenceEnd)
      lines.push({ text, range: rangeOnLine(origin.line + index, column, column + text.length) });
    offset += rawLine.length + 1;
  }
  return lines;
}

/** Replacing `text` would delete the comment in it, so it gets no fix. */
export const containsComment = (text: string): boolean => text.includes(COMMENT_FILLER);

/** The range of the lines `firstLine` to `lastLine`, including the last line ending. */
export const getLinesRange = (firstLine: number, lastLine: number): Range => ({
  line: firstLine,
  column: 1,
  endLine: lastLine + 1,
  endColumn: 1,
});

/** Indentation, block quote markers, a list marker and a checkbox; each is optional. */
export const LINE_PREFIX = /^[\s>]*(?:(?:[-+](?![->])|\*(?=\s)|[•–—]|\d{1,9}[.)])\s*)?(?:\[[ x]\] )?/;

/** Removes the characters in `characters` from both ends of `text`, in linear time. */
export function trimCharacters(text: string, characters: string): string {
  let start = 0;
  while (start < text.length && characters.includes(text[start]!)) start++;
  return trimEndCharacters(text.slice(start), characters);
}

export function trimEndCharacters(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1]!)) end--;
  return text.slice(0, end);
}
