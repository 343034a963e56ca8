import type { Machine } from "../document.ts";
import { defineRule } from "../rule.ts";

export const misorderedSection = defineRule<Machine>({
  code: "misordered-section",
  severity: "error",
  summary: "`## Events` comes before `## States`.",
  explanation: "Every Machine reads in the same order: description, States, Events.",
  example: () => ({ "model/lending/loan.md": "# Loan\n\n## Events\n\n## States\n\n### Open (initial)\n" }),
  *check({ sections }) {
    const events = sections.findIndex(({ kind }) => kind === "events");
    if (events === -1 || sections.findIndex(({ kind }) => kind === "states") < events) return;
    yield {
      subject: sections[events]!,
      message: "`Events` comes before `States`.",
      hint: "Move this section to the end of the file.",
    };
  },
});
