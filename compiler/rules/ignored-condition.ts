import { CONDITIONAL } from "../analysis/graph.ts";
import { findIgnoredCondition } from "../conditions.ts";
import { transitionRef, type Machine } from "../document.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";
import { ignoredClause } from "./ignored-clause.ts";

/** The case of `ignored-clause` that needs a Machine's Transitions rather than the lexer's remarks. */
export const ignoredCondition = defineRule<Machine>({
  ...ignoredClause,
  *check(machine) {
    const { transitions, graph } = machine;
    for (let index = 0; index < transitions.length; index++) {
      if (graph.kinds[index] === CONDITIONAL) continue;
      const transition = transitions[index]!;
      const condition = findIgnoredCondition(transition);
      if (!condition) continue;
      yield {
        subject: { range: transition.proseRange!, ref: transitionRef(machine, transition) },
        message: `${code(condition.keyword)} makes this Transition exact, so its ${code(condition.word)} is not a condition.`,
        hint: `Remove ${code(condition.keyword)} if the Transition has a condition, or reword the description.`,
      };
    }
  },
});
