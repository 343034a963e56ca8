import { verbatimIn, withoutLayout } from "../verbatim.ts";

const CODE_PLACEHOLDER = "\ufffc";
const QUOTE_PREFIX = /^(?: {0,3}> ?)*/;
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;
/** A heading, a table row, a thematic break or a setext underline: no other line continues it. */
const SINGLE_LINE_BLOCK = /^\s*(?:#{1,6}\s|\||[-*_=][-*_= ]{2,}$)/;
/** These scripts wrap between any two characters, so a line break there stands for no space. */
const SPACE_IN_CJK = /(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])/g;

/** Joins the lines of each paragraph, list item and quotation. `prose` must contain no fenced code. */
function unwrapLines(prose: string): string {
  const blocks: string[][] = [];
  let [isInList, isInCode, isAfterBlank, canContinue, previousDepth] = [false, false, true, false, 0];
  for (const line of prose.split("\n")) {
    const prefix = QUOTE_PREFIX.exec(line)![0];
    const [text, depth] = [line.slice(prefix.length), prefix.replaceAll(" ", "").length];
    if (text.trim() === "") {
      isAfterBlank = true;
      continue;
    }
    isInCode = !isInList && (isAfterBlank || isInCode) && /^(?: {4}|\t)/.test(text);
    // In CommonMark, only a list that starts at 1 interrupts a paragraph.
    const isItem: boolean =
      LIST_ITEM.test(text) && (isInList || isAfterBlank || /^\s*(?:[-*+]|1[.)])/.test(text));
    const isSingleLine = isInCode || SINGLE_LINE_BLOCK.test(text);
    const content = isSingleLine ? text : text.replace(/(?<=\S)\s+/g, " ").trimEnd();
    const isSameQuote = depth === previousDepth || (depth === 0 && !isAfterBlank);
    if (canContinue && isSameQuote && !isItem && !isSingleLine) blocks.at(-1)!.push(content.trimStart());
    else {
      blocks.push([">".repeat(depth) + content]);
      previousDepth = depth;
    }
    isInList = isItem || (isInList && (!isAfterBlank || /^\s/.test(text)));
    [isAfterBlank, canContinue] = [false, !isSingleLine];
  }
  return blocks.map((lines) => lines.join(" ").replace(SPACE_IN_CJK, "")).join("\n");
}

/** Returns a key that is equal for Markdown texts that differ only in layout and line wrapping. */
export function normalizeProse(text: string): string {
  const { prose, blocks, spans } = verbatimIn(text);
  return JSON.stringify([
    withoutLayout(unwrapLines(prose.replaceAll("``", CODE_PLACEHOLDER))),
    blocks,
    spans,
  ]);
}

export const isSameProse = (before: string, after: string): boolean =>
  before === after || normalizeProse(before) === normalizeProse(after);
