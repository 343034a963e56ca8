import { NONE } from "../analysis/graph.ts";
import type { Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const finalWithTransitions = defineRule<Machine>({
  code: "final-with-transitions",
  severity: "error",
  summary: "A final State has Transitions of its own.",
  explanation:
    "Nothing more happens in a final State. A final sub-State still inherits the Transitions of its ancestors.",
  example: () => loanWith("### Out (initial)", "### Closed (final)", "- `member.BORROW` → Out"),
  *check({ states, transitions }) {
    let reported = NONE;
    for (let index = 0; index < transitions.length; index++) {
      const { source, eventRange } = transitions[index]!;
      const { final, name, ref } = states[source]!;
      if (!final || source === reported) continue;
      reported = source;
      yield {
        subject: { range: eventRange, ref },
        message: `${code(name)} is final, so no Transition may leave it.`,
        hint: "Remove `(final)`, or delete its Transitions.",
      };
    }
  },
});
