import { evenBlanks } from "../../language/blanks.ts";
import { headingsOf, withFenceClosed, type Heading } from "../../language/headings.ts";
import { withLf } from "../../language/line-endings.ts";
import { FRONT_MATTER } from "../../language/line-shapes.ts";

// The Markdown of a card: front matter, a title, and prose that may have sections.

export interface CardLayout {
  /** The offsets of the YAML between the lines of dashes. */
  readonly yaml: readonly [start: number, end: number] | undefined;
  readonly title: Heading | undefined;
  readonly bodyStart: number;
}

/** Such as a linter's directive. */
const LEADING_COMMENTS = /^(?:\s*<!--(?:(?!-->)[^])*-->)+[ \t]*\n/;

export function layoutOf(text: string): CardLayout {
  const even = evenBlanks(text);
  const skipped = LEADING_COMMENTS.exec(even)?.[0].length ?? 0;
  const [frontMatter = "", blankLines = ""] = FRONT_MATTER.exec(even.slice(skipped)) ?? [];
  const offset = skipped + frontMatter.length;
  const found = headingsOf(text.slice(offset)).find(({ level }) => level === 1);
  const title = found && { ...found, start: found.start + offset, end: found.end + offset };
  const yaml = frontMatter
    ? ([even.indexOf("\n", skipped + blankLines.length) + 1, offset - "---".length] as const)
    : undefined;
  return { yaml, title, bodyStart: title?.end ?? offset };
}

/** The indentation, list dashes and key of a YAML line, with the spaces after them. */
const YAML_LINE_PREFIX = /^[ \u00a0]*(?:-[ \u00a0]+)*(?:\w+:[ \u00a0]+)?/gm;

/** The YAML at `range`, with CR line endings and pasted non-breaking separators replaced. No offset changes. */
export const getYaml = (text: string, [start, end]: readonly [number, number] = [0, 0]): string =>
  text
    .slice(start, end)
    .replace(/\r(?!\n)/g, "\n")
    .replace(YAML_LINE_PREFIX, (prefix) => prefix.replaceAll("\u00a0", " "));

export const bodyOf = (text: string): string => withLf(text.slice(layoutOf(text).bodyStart)).trim();

/** The sections of one level, each up to the next heading that is no deeper. */
export function sectionsOf(body: string, level: number): { title: string; text: string }[] {
  const headings = headingsOf(body).filter((heading) => heading.level <= level);
  return headings.flatMap((heading, index) =>
    heading.level === level
      ? { title: heading.title, text: body.slice(heading.end, headings[index + 1]?.start).trim() }
      : [],
  );
}

export const sectionOf = (body: string, title: string): string | undefined =>
  sectionsOf(body, 2).find((section) => section.title.toLowerCase() === title.toLowerCase())?.text;

/** A user's text, made safe to put inside a section: it opens no section of its own and leaves no fence open. */
export function asProse(text: string): string {
  let prose = "";
  let copied = 0;
  for (const { start } of headingsOf(text).filter(({ level }) => level <= 3)) {
    const hash = text.indexOf("#", start);
    prose += `${text.slice(copied, hash)}\\`;
    copied = hash;
  }
  return withFenceClosed(prose + text.slice(copied)).trimEnd();
}

/** The card with another title, another body, or both. */
export function reworded(text: string, title: string | undefined, body: string | undefined): string {
  const { title: heading, bodyStart } = layoutOf(text);
  const before = heading ? text.slice(0, heading.start) : `${text.slice(0, bodyStart)}\n`;
  return (
    (title === undefined ? text.slice(0, bodyStart) : `${before}# ${title}`) +
    (body === undefined ? text.slice(bodyStart) : `\n\n${body}\n`)
  );
}
