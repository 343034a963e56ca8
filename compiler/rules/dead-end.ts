import { hasExits, isLeaf } from "../analysis/graph.ts";
import type { Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const deadEnd = defineRule<Machine>({
  code: "dead-end",
  severity: "warning",
  summary: "A leaf State that is not final has no exit, of its own or inherited.",
  explanation:
    "The Machine would stay there for good. If that is meant, the State is final. A self-loop counts as an exit.",
  example: () => loanWith("### Requested (initial)", "- `member.BORROW` → Out", "### Out"),
  *check({ states, graph }) {
    for (let index = 0; index < states.length; index++) {
      const state = states[index]!;
      if (state.final || !isLeaf(graph, index) || hasExits(graph, index)) continue;
      yield {
        subject: state,
        message: `Nothing leaves ${code(state.name)}, and it is not final.`,
        hint: state.initial ? "Add a Transition from it." : "Add a Transition from it, or mark it `(final)`.",
      };
    }
  },
});
