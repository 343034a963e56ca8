import { NONE } from "../analysis/graph.ts";
import { transitionRef, type Machine } from "../document.ts";
import { createSuggester } from "../nearest-name.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, didYouMean } from "../wording.ts";

export const undeclaredEmission = defineRule<Machine>({
  code: "undeclared-emission",
  severity: "warning",
  summary: "An `emits` clause names, in a code span, an Event that the Machine does not declare.",
  explanation:
    "A Machine emits only its own Events. Until the name is right, the clause says nothing to the analysis.",
  example: () =>
    loanWith(
      "### Out (initial)",
      "- `member.RETURN` → Closed: emits `ENDID`.",
      "### Closed (final)",
      "## Events",
      "### ENDED",
    ),
  *check(machine) {
    const { transitions } = machine;
    const suggest = createSuggester();
    for (let index = 0; index < transitions.length; index++) {
      const transition = transitions[index]!;
      if (transition.clauses.length === 0) continue;
      for (const { emissions } of transition.clauses) {
        for (const { event, text, range } of emissions) {
          if (event !== NONE) continue;
          const name = text.replace(`${machine.id}.`, "");
          const suggestion = suggest(name, () => machine.events.map((declared) => declared.name));
          yield {
            subject: { range, ref: transitionRef(machine, transition) },
            message: `Machine ${code(machine.id)} emits ${code(text)} here, but does not declare it.`,
            hint: didYouMean(
              suggestion,
              name.includes(".") ? "A Machine emits only its own Events." : "Declare it under `## Events`.",
            ),
            suggestion,
          };
        }
      }
    }
  },
});
