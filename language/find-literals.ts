import { COMMENT_FILLER, endOfLine, evenBlanks, isIndent, skipBlanks } from "./blanks.ts";
import type { RemarkAtOffset } from "./remark.ts";

export interface Literals {
  /** The text, with `COMMENT_FILLER` over every HTML comment. */
  readonly text: string;
  /** The offset of the first line of each code fence, and of the end of its last line. */
  readonly fences: ReadonlyMap<number, number>;
  readonly remarks: RemarkAtOffset[];
}

const FENCE_OPENER = /^([ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?=[^`]*$)|~{3,})/;
const FENCE_CLOSER = /^([ \t]*)(`{3,}|~{3,})[ \t]*$/;
const CODE_SPAN_OR_COMMENT = /\\.|(?<!`)(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)|<!--/g;
// `-->` is also a way to write the arrow, so it does not end a comment where an arrow would stand.
const ARROW_OR_COMMENT_END = /(?:^|<!--)[ \t]*[-*][ \t]+`[^`\n]+`[ \t]*-->(?=[ \t]*[^\s])|-->/gm;
const IGNORE_COMMENT = /^<!--\s*trama-ignore\b/;

/** Finds code fences and HTML comments from `from` on: nothing inside them is structure. */
export function findLiterals(source: string, from: number): Literals {
  const fences = new Map<number, number>();
  const remarks: RemarkAtOffset[] = [];
  if (!(source.includes("<!--") || source.includes("```") || source.includes("~~~")))
    return { text: source, fences, remarks };

  let text = "";
  for (let at = from, end = -1; at < source.length;) {
    const startsLine = at === 0 || source[at - 1] === "\n";
    if (at > end) end = endOfLine(source, at);
    const line = source.slice(at, end);

    const opener = startsLine ? FENCE_OPENER.exec(line) : null;
    if (opener) {
      const [, prefix = "", run = ""] = opener;
      const fenceEnd = findFenceEnd(source, end, prefix, run);
      if (fenceEnd === -1) remarks.push({ kind: "unclosed-fence", text: run, offset: at + prefix.length });
      fences.set(at, fenceEnd === -1 ? source.length : fenceEnd);
      at = fenceEnd === -1 ? source.length : fenceEnd + 1;
      continue;
    }

    const column = findCommentStart(line);
    if (column === -1) {
      at = end + 1;
      continue;
    }
    const start = at + column;
    // As in CommonMark, only a comment that begins its line runs on when nothing closes it. One in
    // mid-line may be prose about comments, so it does not take the end of a later one either.
    const isBlock = startsLine && skipBlanks(source, at, end) === start;
    const next = isBlock ? -1 : source.indexOf("<!--", start + 1);
    let commentEnd = findCommentEnd(next === -1 ? source : source.slice(0, next), start);
    if (commentEnd === -1 && !isBlock) {
      at = start + "<!--".length;
      continue;
    }
    if (commentEnd === -1) {
      remarks.push({ kind: "unclosed-comment", text: "<!--", offset: start });
      commentEnd = source.length;
    }
    const comment = source.slice(start, commentEnd);
    if (IGNORE_COMMENT.test(comment)) remarks.push({ kind: "ignore-comment", text: comment, offset: start });
    text += source.slice(text.length, start) + fill(comment);
    at = commentEnd;
  }
  return { text: text + source.slice(text.length), fences, remarks };
}

const fill = (comment: string): string =>
  comment.replace(/[^\n]+/g, (line) => COMMENT_FILLER.repeat(line.length));

function findCommentStart(line: string): number {
  for (const match of line.matchAll(CODE_SPAN_OR_COMMENT)) if (match[0] === "<!--") return match.index;
  return -1;
}

function findCommentEnd(source: string, start: number): number {
  ARROW_OR_COMMENT_END.lastIndex = start;
  for (let match; (match = ARROW_OR_COMMENT_END.exec(source));) {
    if (match[0] === "-->") return match.index + 3;
  }
  return -1;
}

function findFenceEnd(source: string, openerEnd: number, prefix: string, run: string): number {
  const endsWithItsItem = prefix.length >= 4 || prefix.trim() !== "";
  for (let end = openerEnd; end < source.length;) {
    const start = end + 1;
    const lineEnd = endOfLine(source, start);
    if (endsWithItsItem && lineEnd > start && !isIndent(source.charCodeAt(start))) return end;
    const [, indent = "", closer = ""] = FENCE_CLOSER.exec(source.slice(start, lineEnd)) ?? [];
    if (closer.startsWith(run) && indent.length <= prefix.length + 3) return lineEnd;
    end = lineEnd;
  }
  return endsWithItsItem ? source.length : -1;
}

/** Whether an offset lies in a code fence or in a comment. */
export function isInLiteral(source: string, offset: number): boolean {
  const { text, fences } = findLiterals(evenBlanks(source), 0);
  const isInComment =
    text[offset - 1] === COMMENT_FILLER &&
    text[offset] !== undefined &&
    !source.startsWith("-->", offset - 3);
  return isInComment || [...fences].some(([start, end]) => start < offset && offset <= end);
}
