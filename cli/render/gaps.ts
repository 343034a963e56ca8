import { code, count } from "../../compiler/wording.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type { gaps } from "../../workflow/operations/index.ts";
import { paragraphs, table } from "../markdown.ts";

export function renderGaps({ machine, events, rows, gaps: open }: ResultOf<typeof gaps>): string {
  if (rows.length === 0 || events.length === 0) return `${code(machine)} reacts to no Event.`;
  const [first] = open;
  const cells = rows.map(({ state, cells }) => [
    state,
    ...cells.map(({ targets, mayStay }) => targets.join(", ") + (mayStay ? " (or stays)" : "")),
  ]);
  return paragraphs(
    `# Gaps in ${code(machine)}`,
    table(["State", ...events.map(code)], cells),
    first
      ? `${open.length} of ${count(rows.length * events.length, "cell")} empty. Each is a question, not a fault: what if ${code(first.event)} occurs in ${code(first.state)}?`
      : "Every State has an answer to every Event.",
  );
}
