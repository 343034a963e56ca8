import type { Palette } from "../compiler/reports/text-report.ts";
import { code } from "../compiler/wording.ts";

type Part = string | false | null | undefined;

/** The parts that are there, with a blank line between them. */
export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");

export const lines = (...parts: Part[]): string => parts.filter(Boolean).join("\n");

export const list = (items: readonly string[]): string =>
  items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n");

export const codes = (names: readonly string[]): string => names.map(code).join(", ");

/** Nothing when there are no items. */
export const listSection = (heading: string, items: readonly string[]): string =>
  items.length > 0 ? `${heading}\n${list(items)}` : "";

/** `head: tail`, or the head alone. */
export const withProse = (head: string, tail: string): string => (tail ? `${head}: ${tail}` : head);

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const row = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [row(header), `|${"---|".repeat(header.length)}`, ...rows.map(row)].join("\n");
}

export function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

const LONGEST_GIST = 200;

/** The first paragraph on one line; a long one is cut after a sentence. */
export function gist(prose: string): string {
  const paragraph = prose.split("\n\n", 1)[0]!.replace(/\s+/g, " ");
  if (paragraph.length <= LONGEST_GIST) return paragraph;
  const start = paragraph.slice(0, LONGEST_GIST);
  return /^.*[.!?。](?= )/.exec(start)?.[0] ?? `${start.replace(/ \S{0,30}$|[\ud800-\udbff]$/, "")}…`;
}

/** Colours Markdown's headings and code spans. */
export function highlight(markdown: string, paint: Palette): string {
  return markdown.replace(/^#+ .*|`[^`\n]+`/gm, (part) =>
    part.startsWith("#") ? paint.bold(part) : paint.cyan(part),
  );
}
