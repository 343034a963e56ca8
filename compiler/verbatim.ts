import { findLiterals } from "../language/find-literals.ts";

const CODE_SPAN = /(?<![`\\])(`+)(?!`)((?:[^\n]|\n(?![ \t]*(?:\n|[-*+#|]))){1,1000}?)(?<!`)\1(?!`)/g;
const LIST_NUMBER = /^[ \t>]*(?:[-*+] +)*(\d{1,9})[.)](?=\s)/gm;
const FENCE_CLOSER = /\n[ \t]*(?:`{3,}|~{3,})[ \t]*$/;

/** What no layout may change, in order of appearance. */
export interface Verbatim {
  readonly blocks: readonly string[];
  readonly spans: readonly string[];
  readonly numbers: readonly number[];
  /** The rest, with an empty code span in place of each block and span. */
  readonly prose: string;
}

function codeIn(fence: string): string {
  const indent = new RegExp(`^[ \\t]{0,${fence.search(/[`~]/)}}`);
  const lines = fence.replace(FENCE_CLOSER, "").trimEnd().split("\n").slice(1);
  return lines.map((line) => line.replace(indent, "")).join("\n");
}

/** Takes Markdown with LF line endings apart. A code span counts even where a `|` in it splits a table's cell. */
export function verbatimIn(text: string): Verbatim {
  const blocks: string[] = [];
  const spans: string[] = [];
  let [outside, copied] = ["", 0];
  for (const [start, end] of findLiterals(text, 0).fences) {
    blocks.push(codeIn(text.slice(start, end)));
    outside += `${text.slice(copied, start + text.slice(start, end).search(/[`~]/))}\0`;
    copied = end;
  }
  const prose = (outside + text.slice(copied))
    .replace(CODE_SPAN, (_span, _ticks, content: string) => {
      spans.push(content.replace(/\n[ \t]*/g, " ").replace(/^ (.+) $/, "$1"));
      return "\0";
    })
    .replaceAll("\0", "``");
  return {
    blocks,
    spans,
    numbers: [...prose.matchAll(LIST_NUMBER)].map(([, number]) => Number(number)),
    prose,
  };
}

/** Equal for texts that differ only in the marks of emphasis, rules and bullets, in escapes, blank lines or in a table's padding. */
export function withoutLayout(text: string): string {
  const { blocks, spans, prose } = verbatimIn(text);
  const even = prose
    .replace(/^ {0,3}([-*_])(?: *\1){2,} *$/gm, "***")
    .replace(/^( *)[*+-] +/gm, "$1- ")
    .replace(/(?<!\w)__(?=\S)([^_]+)(?<=\S)__(?!\w)/g, "**$1**")
    .replace(/(?<![\w*\\])\*(?=[^\s*])([^*]+)(?<=\S)\*(?![\w*])/g, "_$1_")
    .replace(/^ *\|.*/gm, (row) =>
      /^[ |:-]+$/.test(row)
        ? row.replace(/ /g, "").replace(/-+/g, "-")
        : row
            .split("|")
            .map((cell) => cell.trim())
            .join("|"),
    )
    .replace(/\\(?=[*_])/g, "")
    .replace(/^ +(?=``$)/gm, "")
    .replace(/\n+/g, "\n");
  return JSON.stringify([even, blocks, spans]);
}
