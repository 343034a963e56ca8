import type { Remark } from "../../../language/remark.ts";
import { rangeOnLine } from "../../../language/text-edits.ts";
import { tidyName } from "../../../language/tidy.ts";
import type { State } from "../../document.ts";
import { stateKey } from "../../names.ts";
import {
  containsComment,
  getLinesRange,
  LINE_PREFIX,
  trimCharacters,
  type ProseLine,
} from "./prose-lines.ts";

const UNDERLINE = /^ {0,3}(?:-{2,}|={2,})$/;
const LOOSE_MARKER = /(?: ?[[{<（]| [-–—] |, | [*_]{1,2})(initial|final)(?: state)?[\]}>）*_]{0,2}$/i;
const EVENT_ITEM = /^[*_`]{0,3}([A-Z][A-Z\d]+(?:_[A-Z\d]+)*)[*_`]{0,3}(?:$|(?::[*_]{0,2}| [-–—]) (.*))/;
const ELEMENT_REFERENCE = /^[a-z][a-z\d-]*[/.]\S/;

/** The remark for `lines[index]`, whose fix also deletes the underline of a setext heading. */
function createHeadingRemark(lines: readonly ProseLine[], index: number, replacement: string): Remark {
  const { text, range } = lines[index]!;
  const remark = { kind: "ignored-heading", text: text.trimStart(), range } as const;
  if (containsComment(text)) return remark;
  if (!isUnderlined(lines, index)) return { ...remark, replacement };
  const edits = [{ range: getLinesRange(range.line, range.line + 1), text: `${replacement}\n` }];
  return { ...remark, replacement, edits };
}

function isUnderlined(lines: readonly ProseLine[], index: number): boolean {
  const next = lines[index + 1];
  return next?.range.line === lines[index]!.range.line + 1 && UNDERLINE.test(next.text);
}

/** Finds a marker that became part of the name of `state`, as in `Done [final]`. */
export function findNearMarker({ name, range, unknownMarker, initial, final }: State): Remark | undefined {
  const match = unknownMarker || initial || final ? null : LOOSE_MARKER.exec(name);
  if (!match || match.index === 0) return undefined;
  return {
    kind: "ignored-marker",
    text: name,
    range: rangeOnLine(range.line, range.column, range.endColumn),
    replacement: `${name.slice(0, match.index)} (${match[1]!.toLowerCase()})`,
  };
}

/** Finds the lines that consist of the name of an undeclared target; `targetKeys` has their `stateKey`s. */
export function findNearStateHeadings(
  lines: readonly ProseLine[],
  targetKeys: ReadonlySet<string>,
): Remark[] {
  return lines.flatMap(({ text }, index) => {
    const title = trimCharacters(tidyName(text).replace(LINE_PREFIX, "").replaceAll("**", ""), " *_:");
    const isTarget = targetKeys.has(stateKey(title.replace(/ ?\((?:initial|final)\)$/i, "")));
    return isTarget ? createHeadingRemark(lines, index, `### ${title}`) : [];
  });
}

/** Finds Events that are listed between `## Events` and its first heading. */
export function findNearEventHeadings(lines: readonly ProseLine[]): Remark[] {
  return lines.flatMap(({ text }, index) => {
    const body = text.replace(LINE_PREFIX, "");
    const [, name, description] = EVENT_ITEM.exec(body) ?? [];
    // An unformatted line such as "NOTE: …" is prose.
    if (name === undefined || (description !== undefined && text.startsWith(name))) return [];
    return createHeadingRemark(lines, index, `### ${name}${description ? `\n\n${description}` : ""}`);
  });
}

/** Finds the lines of a Requirement that title a section with a reference, but are no `##` heading. */
export function findNearSectionHeadings(lines: readonly ProseLine[]): Remark[] {
  return lines.flatMap(({ text }, index) => {
    const isSectionLevel = /^ {0,3}##[^\s#]/.test(text) || isUnderlined(lines, index);
    if (!isSectionLevel && !/^ {0,3}(?:#{3,6}|\*\*.*\*\*:?$)/.test(text)) return [];
    const title = trimCharacters(tidyName(text), " #*`:");
    if (!isSectionLevel && !ELEMENT_REFERENCE.test(title)) return [];
    const requiredReference = title.toLowerCase() === "general" ? undefined : title;
    return { ...createHeadingRemark(lines, index, `## ${title}`), requiredReference };
  });
}
