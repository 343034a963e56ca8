import { getEnabledGraph } from "../analysis/enabled-graph.ts";
import { lineage } from "../analysis/graph.ts";
import { reachableStates } from "../analysis/reachable-states.ts";
import type { Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const unreachableState = defineRule<Machine>({
  code: "unreachable-state",
  severity: "warning",
  summary: "No path from the initial State enters a State.",
  explanation:
    "A Transition is missing, the State is not needed, or instances are created in it, which a `trama-ignore` comment can say. Every condition is taken as possible, and a parent counts as reached when any of its descendants is.",
  example: () =>
    loanWith(
      "### Out (initial)",
      "- `member.RETURN` → Closed",
      "### Lost",
      "- `member.RETURN` → Closed",
      "### Closed (final)",
    ),
  *check({ states, graph }) {
    const reachable = reachableStates(graph);
    if (!reachable.includes(0)) return;
    const targeted = new Set(getEnabledGraph(graph).enters.flatMap((leaf) => lineage(graph, leaf)));
    for (const [index, state] of states.entries()) {
      if (reachable[index]) continue;
      yield targeted.has(index)
        ? {
            subject: state,
            message: `Only unreachable States lead to ${code(state.name)}.`,
            hint: "Add a Transition to one of them or to this State. If instances are created in one of them, write `<!-- trama-ignore unreachable-state: why -->` under this State too.",
          }
        : {
            subject: state,
            message: `Nothing leads to ${code(state.name)}.`,
            hint: "Add a Transition to it. If instances are created in it, write `<!-- trama-ignore unreachable-state: why -->` under it.",
          };
    }
  },
});
