import { NONE } from "../analysis/graph.ts";
import type { Machine, State } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const extraInitial = defineRule<Machine>({
  code: "extra-initial",
  severity: "error",
  summary: "More than one State in a set of siblings is marked `(initial)`.",
  explanation: "A Machine is in exactly one leaf State, so each level has one way in.",
  example: () => loanWith("### Requested (initial)", "### Out (initial)"),
  *check({ states, remarks }) {
    if (remarks.some(({ kind }) => kind === "skipped-level")) return;
    const firsts = new Map<number, State>();
    for (let index = 0; index < states.length; index++) {
      const state = states[index]!;
      if (!state.initial || state.namesake !== NONE) continue;
      const first = firsts.get(state.parent);
      if (!first) firsts.set(state.parent, state);
      else
        yield {
          subject: state,
          message: `${code(first.name)} is already the initial State here.`,
          hint: "Remove one of the two markers.",
        };
    }
  },
});
