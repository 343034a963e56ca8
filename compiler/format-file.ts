import type { Options } from "prettier";
import { findExceededLimit, FORMAT_LIMITS, type ExceededLimit } from "../language/format-limits.ts";
import { format } from "../language/format.ts";
import { checkFile, documentOf } from "./check-file.ts";
import type { Document } from "./document.ts";
import { FILE_KINDS, roleOf } from "./role.ts";
import { verbatimIn } from "./verbatim.ts";
import { code, count } from "./wording.ts";

export type Formatted = { readonly text: string } | { readonly reason: string };

/** Prettier may change emphasis marks and escapes, but no word. */
const wordsOf = (prose: string): string =>
  prose
    .replace(/^ *\d+[.)] /gm, "")
    .replace(/[^\p{L}\p{N}]+/gu, "")
    .toLowerCase();

/** All that a file means, each statement under the words for what it is about. */
function meaningOf(document: Document): [about: string, meaning: unknown][] {
  const meaning: [string, unknown][] = [["the title", wordsOf(document.title?.text ?? "")]];
  if (document.kind === "machine") {
    const { states, transitions } = document;
    for (const { name, initial, final, parent } of states)
      meaning.push([`the State ${code(name)}`, [name, initial, final, parent]]);
    for (const { source, event, targetName, prose, clauses } of transitions) {
      const emissions = clauses.map(({ oneOf, emissions: names }) => [oneOf, names.map(({ text }) => text)]);
      meaning.push([
        `the Transitions of ${code(states[source]!.name)}`,
        [source, event, targetName, wordsOf(prose), prose === "", emissions],
      ]);
    }
    for (const { name, description } of states)
      meaning.push([`the prose of ${code(name)}`, wordsOf(description)]);
  }
  if (document.kind === "machine" || document.kind === "actor") {
    for (const { name, binding, description } of document.events)
      meaning.push([`the Event ${code(name)}`, [name, binding, wordsOf(description)]]);
  }
  if (document.kind === "page")
    meaning.push(["the `never` rules", document.rules.map(({ states }) => states.map(({ text }) => text))]);
  if (document.kind === "requirement") {
    meaning.push(["the description", document.purpose]);
    for (const { text, prose } of document.sections)
      meaning.push([`the section ${code(text)}`, [text, wordsOf(prose)]]);
  }
  const ignores = document.remarks
    .filter(({ kind }) => kind === "ignore-comment")
    .map(({ text }) => wordsOf(text));
  return [...meaning, ["the description", wordsOf(document.description)], ["a `trama-ignore`", ignores]];
}

function verbatimChange(before: string, after: string): string | undefined {
  const [old, now] = [verbatimIn(before), verbatimIn(after)];
  const span = old.spans.find((each, index) => each !== now.spans[index]);
  if (old.blocks.some((each, index) => each !== now.blocks[index]))
    return "Prettier would change the code in a fence. Its option `embeddedLanguageFormatting: off` keeps code as it is.";
  if (span !== undefined) return `Prettier would change the code span ${code(span)}.`;
  return old.numbers.join() === now.numbers.join() ? undefined : "Prettier would renumber a list.";
}

function describeExceededLimit({ limit, line }: ExceededLimit): string {
  const maximum = FORMAT_LIMITS[limit];
  const subject = {
    fileLength: `The file has more than ${count(maximum, "character")}`,
    blockLength: `The block at line ${line} has more than ${count(maximum, "character")}`,
    blockMarkupCount: `The block at line ${line} has more than ${count(maximum, "markup character")}`,
    nestingDepth: `Line ${line} opens more than ${count(maximum, "level")} of block quotes and lists`,
    indentationWidth: `Line ${line} is indented by more than ${count(maximum, "column")}`,
    containerCount: `The file has more than ${count(maximum, "list")}, block quotes and underlined headings`,
    unclosedTagCount: `The file has more than ${count(maximum, "line")} with an unclosed \`{{\` or \`{%\` at the start`,
  }[limit];
  return `${subject}, which is the limit for formatting.`;
}

/** The file as it should be laid out; or why it has to stay as it is. */
export async function formatFile(path: string, content: string, options: Options): Promise<Formatted> {
  const exceeded = findExceededLimit(content);
  if (exceeded) return { reason: describeExceededLimit(exceeded) };
  const role = roleOf(path);
  const { diagnostics, isOpaque } = checkFile({ path, role, content });
  // Laying out a line that was misread would settle what it means without anyone having decided.
  const misread = diagnostics.find(
    (found) =>
      isOpaque ||
      (found.requiredReference === undefined &&
        /^(?:ignored|unclosed)-|^invalid-front-matter$/.test(found.code)),
  );
  if (misread) return { reason: `Line ${misread.range.line} has to be corrected first (${misread.code}).` };

  let text: string | undefined;
  try {
    text = await format(content, FILE_KINDS[role.kind], options);
  } catch (error) {
    // Deep nesting within the limits, as of emphasis or front matter, can still overflow Prettier's stack.
    if (!(error instanceof RangeError)) throw error;
    return { reason: "Its Markdown is nested too deeply for Prettier." };
  }
  if (text === undefined) return { reason: "Prettier lays it out differently each time." };
  if (text === content) return { text };
  const [before, after] = [content, text].map((each) =>
    meaningOf(documentOf({ path, role, content: each })),
  ) as [ReturnType<typeof meaningOf>, ReturnType<typeof meaningOf>];
  const at = before.findIndex(
    ([, meaning], index) => JSON.stringify(meaning) !== JSON.stringify(after[index]?.[1]),
  );
  if (at === -1) {
    const reason = verbatimChange(content, text);
    return reason === undefined ? { text } : { reason };
  }
  return { reason: `Prettier would change ${(after.length > before.length ? after : before)[at]![0]}.` };
}
