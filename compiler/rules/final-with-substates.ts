import type { Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const finalWithSubstates = defineRule<Machine>({
  code: "final-with-substates",
  severity: "error",
  summary: "A final State has sub-States.",
  explanation: "Nothing more happens in a final State.",
  example: () => loanWith("### Out (initial)", "### Closed (final)", "#### Archived (initial)"),
  *check({ states }) {
    for (let index = 0; index < states.length; index++) {
      const state = states[index]!;
      if (!state.final || state.children.length === 0) continue;
      yield {
        subject: state,
        message: `${code(state.name)} is final, but has sub-States.`,
        hint: "Remove `(final)`, or move the sub-States up a level.",
      };
    }
  },
});
