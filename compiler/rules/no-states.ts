import type { Machine } from "../document.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";
import { code } from "../wording.ts";

export const noStates = defineRule<Machine>({
  code: "no-states",
  severity: "error",
  summary: "A Machine has no States.",
  explanation: "Something that only emits Events is an Actor, and belongs in `model/actors/`.",
  example: () => ({ "model/lending/loan.md": "# Loan\n" }),
  *check({ id, states, sections, title }) {
    if (states.length > 0 || sections.some(({ kind }) => kind === "unknown")) return;
    const section = sections.find(({ kind }) => kind === "states");
    yield {
      subject: { range: (section ?? title ?? WHOLE_FILE).range, ref: id },
      message: `Machine ${code(id)} has no States.`,
      hint: section
        ? "Add a heading such as `### Idle (initial)`."
        : "Add `## States` with a State under it. If this only emits Events, it is an Actor: move it to `model/actors/`.",
    };
  },
});
