import { NONE } from "../analysis/graph.ts";
import type { Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const duplicateState = defineRule<Machine>({
  code: "duplicate-state",
  severity: "error",
  summary: "Two States of one Machine have the same name, ignoring case.",
  explanation: "A target or a reference names a State at any depth by its name alone.",
  example: () => loanWith("### Out (initial)", "### out"),
  *check({ id, states }) {
    for (let index = 0; index < states.length; index++) {
      const state = states[index]!;
      if (state.namesake === NONE || state.name === "") continue;
      const first = states[state.namesake]!;
      if (state.unknownMarker ?? first.unknownMarker) continue;
      yield {
        subject: state,
        message: `Machine ${code(id)} already has a State named ${code(first.name)}.`,
        hint: `Rename this one, or merge it into the one on line ${first.range.line}.`,
      };
    }
  },
});
