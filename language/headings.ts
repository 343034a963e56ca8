import { evenBlanks } from "./blanks.ts";
import { findLiterals } from "./find-literals.ts";

// For Markdown whose sections the grammar leaves alone: cards, `system.md` and `feature.md`.

export interface Heading {
  readonly level: number;
  readonly title: string;
  /** The offsets of its line. */
  readonly start: number;
  readonly end: number;
}

// Users' prose may speak of comments, so here only fences hide anything.
const literalsOf = (text: string) => findLiterals(evenBlanks(text).replaceAll("<!--", "<..."), 0);

/** The matches of a global pattern that begin outside code fences. */
export function matchOutsideFences(text: string, pattern: RegExp): RegExpExecArray[] {
  const { text: even, fences } = literalsOf(text);
  const spans = [...fences];
  let next = 0;
  return [...even.matchAll(pattern)].filter(({ index }) => {
    while (next < spans.length && spans[next]![1] <= index) next++;
    return index < (spans[next]?.[0] ?? Infinity);
  });
}

export const headingsOf = (text: string): Heading[] =>
  matchOutsideFences(text, /^ {0,3}(#{1,6})[ \t].*/gm).map(({ 0: line, 1: hashes = "", index: start }) => {
    const end = start + line.trimEnd().length;
    return {
      level: hashes.length,
      title: text.slice(start + line.indexOf("#") + hashes.length, end).trim(),
      start,
      end,
    };
  });

/** The text, ending in a line end, with its last code fence closed if it was left open. */
export function withFenceClosed(text: string): string {
  const open = literalsOf(text).remarks.find(({ kind }) => kind === "unclosed-fence");
  return `${text}${text.endsWith("\n") ? "" : "\n"}${open ? `${open.text}\n` : ""}`;
}
