import { code } from "../../compiler/wording.ts";
import type { changeViews, warningChanges } from "../../workflow/views/behaviour.ts";
import { diffLines } from "../../workflow/views/diff-lines.ts";
import { fenced, listSection, paragraphs } from "../markdown.ts";

type Change = ReturnType<typeof changeViews>[number];

/** The change in behaviour, as a pull request shows it: a diff of elements for each file. */
export function renderBehaviour(
  changes: readonly Change[],
  warnings: ReturnType<typeof warningChanges>,
  heading: string,
): string {
  const files = [...Map.groupBy(changes, ({ file }) => file)];
  const warningLine = ({ kind, subject, message }: (typeof warnings.gained)[number]): string =>
    `${kind}${subject === null ? "" : ` ${code(subject)}`}: ${message}`;
  return paragraphs(
    ...files.map(
      ([file, inFile]) => `${heading} ${file}\n${fenced(inFile.flatMap(diffLines).join("\n"), "diff")}`,
    ),
    listSection(`${heading} Warnings gained`, warnings.gained.map(warningLine)),
    listSection(`${heading} Warnings lost`, warnings.lost.map(warningLine)),
  );
}
