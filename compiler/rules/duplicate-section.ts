import type { Actor, Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const duplicateSection = defineRule<Actor | Machine>({
  code: "duplicate-section",
  severity: "error",
  summary: "`## States` or `## Events` appears twice.",
  explanation: "Each has one place, so that a reader who has found it has seen all of it.",
  example: () => loanWith("### Open (initial)", "## States", "### Closed (final)"),
  *check(owner) {
    let hasStates = false;
    let hasEvents = false;
    for (const section of owner.sections) {
      if (section.kind === "states" ? hasStates : section.kind === "events" && hasEvents) {
        yield {
          subject: section,
          message: `There is already a ${code(section.text)} section.`,
          hint: "Merge the two.",
        };
      }
      hasStates ||= section.kind === "states";
      hasEvents ||= section.kind === "events";
    }
  },
});
