import { headingsOf } from "../../language/headings.ts";
import { transitionRef, type Document } from "../document.ts";
import { referenceKey } from "../references.ts";

/** The lines of one element, without those of the elements in it. */
export interface Block {
  /** The element's reference, or words for a part that has none. */
  readonly label: string;
  readonly parent: string;
  /** Among siblings, Transitions come first, then the prose after them, then headings. */
  readonly kind: "transitions" | "prose" | "state" | "heading";
  readonly lines: string[];
  readonly followsBlank: boolean;
  /** For a State: its lines together with those of its Transitions and prose, as they were written. */
  readonly written: string[];
  /** For a State: prose stands between its Transitions, and may be about the next. */
  isInterleaved: boolean;
}

/** Whatever comes before the title. */
export const ROOT = "the front matter";
const HEAD = "the title and description";

type Start = Pick<Block, "label" | "parent" | "kind">;

const newBlock = (start: Start, followsBlank: boolean): Block => ({
  ...start,
  lines: [],
  followsBlank,
  written: [],
  isInterleaved: false,
});

/** By key, in file order. Nothing when two elements have one name, so that the blocks cannot be told apart. */
export function splitBlocks(document: Document, text: string): Map<string, Block> | undefined {
  const starts = startsOf(document, text);
  let block = newBlock({ label: ROOT, parent: "", kind: "heading" }, false);
  let holder = block;
  const blocks = new Map([[ROOT, block]]);
  let blanks: string[] = [];

  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") {
      blanks.push(line);
      continue;
    }
    let start = starts.get(index + 1);
    if (!start && block.kind === "transitions" && (blanks.length > 0 || !/^\s/.test(line))) {
      start = { label: `the prose of ${holder.label}`, parent: block.parent, kind: "prose" };
    }
    if (start) {
      const key = referenceKey(start.label);
      const isHeading = start.kind === "state" || start.kind === "heading";
      if (blocks.has(key) && isHeading) return undefined;
      if (start.kind === "transitions" && block.kind === "prose") holder.isInterleaved = true;
      block = blocks.get(key) ?? blocks.set(key, newBlock(start, blanks.length > 0)).get(key)!;
      if (isHeading) holder = block;
    }
    if (holder.written.length > 0) for (const blank of blanks) holder.written.push(blank);
    if (!start) for (const blank of blanks) block.lines.push(blank);
    holder.written.push(line);
    block.lines.push(line);
    blanks = [];
  }
  return blocks;
}

/** By line number. */
function startsOf(document: Document, text: string): Map<number, Start> {
  const starts = new Map<number, Start>();
  const start = (line: number, label: string, parent: string, kind: Block["kind"] = "heading"): unknown =>
    starts.set(line, { label, parent: referenceKey(parent), kind });

  if (document.title) start(document.title.range.line, HEAD, ROOT);
  if (document.kind === "page") {
    let [line, counted] = [1, 0];
    for (const { title, start: offset } of headingsOf(text).filter(({ level }) => level === 2)) {
      line += text.slice(counted, (counted = offset)).split(/\r\n?|\n/).length - 1;
      start(line, `the section ${title}`, ROOT);
    }
  } else if (document.kind === "requirement") {
    for (const section of document.sections) start(section.range.line, section.text, ROOT);
  } else {
    for (const { range, kind, text } of document.sections)
      start(range.line, `the ${kind === "unknown" ? text : kind} section`, ROOT);
    for (const { range, ref } of document.events) start(range.line, ref, "the events section");
  }
  if (document.kind !== "machine") return starts;
  const { states, transitions } = document;
  for (const { range, ref, parent } of states)
    start(range.line, ref, states[parent]?.ref ?? "the states section", "state");
  for (const transition of transitions) {
    start(
      transition.eventRange.line,
      transitionRef(document, transition),
      states[transition.source]!.ref,
      "transitions",
    );
  }
  return starts;
}
