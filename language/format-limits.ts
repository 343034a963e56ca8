// Prettier's Markdown parser is quadratic in the inline markup of one block, is recursive in nesting, and makes
// one pass over the file for each list, block quote, setext heading and unclosed Liquid tag. With all of these
// bounded, its time is linear in the length of the file.

export const FORMAT_LIMITS = {
  fileLength: 500_000,
  blockLength: 50_000,
  blockMarkupCount: 1000,
  nestingDepth: 32,
  indentationWidth: 200,
  containerCount: 2000,
  unclosedTagCount: 20,
} as const;

export interface ExceededLimit {
  readonly limit: keyof typeof FORMAT_LIMITS;
  /** The first line of the block, or the line at which the limit is exceeded. */
  readonly line: number;
}

const INLINE_MARKUP = /[[\]*~{<]|(?<![a-z\d])_|_(?![a-z\d])/gi;
const CONTAINER_MARKER = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)]|\[\^[^\]]{1,100}\]:)(?=[ \t]))/gy;
const THEMATIC_BREAK = /^ {0,3}(?:-[- ]*|\*[* ]*)$/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|(\d{1,9})[.)]) +\S/;
const HEADING = /^ {0,3}#{1,6} /;
const DELIMITER_ROW = /^ {0,3}\|[ :]*-[- :|]*$/;

const SETEXT_UNDERLINE = /^[ \t>]*(?:-+|=+)[ \t]*$/;
const UNCLOSED_LIQUID_TAG = /^[ \t]*(?:\{\{(?!.*\}\})|\{%(?!.*%\}))/;

const countCells = (row: string): number => row.trim().split("|").filter(Boolean).length;

function checkBlockLimits(lines: readonly string[]): ExceededLimit | undefined {
  let block = { line: 1, length: 0, markupCount: 0, isListItem: false };
  let isInTable = false;
  for (const [index, lineText] of lines.entries()) {
    const line = index + 1;
    const isBlank = /^[ \t]*$/.test(lineText);
    const item = LIST_ITEM.exec(lineText);
    // A numbered item continues a paragraph, unless its number is 1.
    const isListItem = item !== null && ((item[1] ?? "1") === "1" || block.isListItem || block.length === 0);
    isInTable = isInTable
      ? /^ {0,3}\|/.test(lineText)
      : DELIMITER_ROW.test(lineText) && countCells(lineText) === countCells(lines[index - 1] ?? "");
    if (isBlank || isListItem || isInTable || HEADING.test(lineText))
      block = { line: isBlank ? line + 1 : line, length: 0, markupCount: 0, isListItem };
    if (isBlank) continue;

    block.length += lineText.length + 1;
    if (block.length > FORMAT_LIMITS.blockLength + 1) return { limit: "blockLength", line: block.line };
    block.markupCount += lineText.match(INLINE_MARKUP)?.length ?? 0;
    if (block.markupCount > FORMAT_LIMITS.blockMarkupCount)
      return { limit: "blockMarkupCount", line: block.line };
  }
  return undefined;
}

function checkContainerLimits(lines: readonly string[]): ExceededLimit | undefined {
  let containerCount = 0;
  let unclosedTagCount = 0;
  // The markers of the last line that had any, until a line closes their containers.
  let openPrefix = "";
  for (const [index, lineText] of lines.entries()) {
    const line = index + 1;
    const markers = (THEMATIC_BREAK.test(lineText) ? null : lineText.match(CONTAINER_MARKER)) ?? [];
    if (markers.length > FORMAT_LIMITS.nestingDepth) return { limit: "nestingDepth", line };
    const indentation = /^[ \t>]*/.exec(lineText)![0].replaceAll("\t", "    ");
    if (indentation.length > FORMAT_LIMITS.indentationWidth) return { limit: "indentationWidth", line };

    const prefix = markers.join("");
    const normalizedPrefix = prefix.replace(/\d+/g, "1");
    if (SETEXT_UNDERLINE.test(lineText)) containerCount++;
    // Every line with a nested list marker opens a new list.
    if (normalizedPrefix !== openPrefix || /[^\s>]\s+\S/.test(normalizedPrefix))
      containerCount += markers.length;
    if (containerCount > FORMAT_LIMITS.containerCount) return { limit: "containerCount", line };
    if (prefix !== "" || /^\S/.test(lineText) || openPrefix.includes(">")) openPrefix = normalizedPrefix;

    if (UNCLOSED_LIQUID_TAG.test(lineText.slice(prefix.length))) unclosedTagCount++;
    if (unclosedTagCount > FORMAT_LIMITS.unclosedTagCount) return { limit: "unclosedTagCount", line };
  }
  return undefined;
}

/** Returns a limit that `text`, which has LF line endings, exceeds. */
export function findExceededLimit(text: string): ExceededLimit | undefined {
  if (text.length > FORMAT_LIMITS.fileLength) return { limit: "fileLength", line: 1 };
  const lines = text.split("\n");
  return checkBlockLimits(lines) ?? checkContainerLimits(lines);
}
