import { leavesOf } from "./analysis/graph.ts";
import type { Document } from "./document.ts";

export interface HeadingLine {
  readonly line: number;
  /** For a State or an Event. */
  readonly ref?: string;
  /** Counts this heading together with those nested in it. */
  readonly span: number;
}

/** The headings of a file's sections, States and Events, in file order. */
export function headingsIn(document: Document): HeadingLine[] {
  if (document.kind === "page") return [];
  const states =
    document.kind === "machine"
      ? document.states.map(({ ref, range }, index) => ({
          line: range.line,
          ref,
          span: leavesOf(document.graph, index).at(-1)! - index + 1,
        }))
      : [];
  const events =
    document.kind === "requirement"
      ? []
      : document.events.map(({ ref, range }) => ({ line: range.line, ref, span: 1 }));
  const headings: { line: number; ref?: string; span: number }[] = [
    ...document.sections.map(({ range }) => ({ line: range.line, span: 1 })),
    ...events,
    ...states,
  ];
  let section: (typeof headings)[number] | undefined;
  for (const heading of headings.sort((a, b) => a.line - b.line)) {
    if (heading.ref === undefined) section = heading;
    else if (section) section.span++;
  }
  return headings;
}
