import type { Model } from "../model.ts";
import { createSuggester } from "../nearest-name.ts";
import { neverRules } from "../never-rules.ts";
import { listKnown } from "../resolve.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, didYouMean } from "../wording.ts";

export const unknownRuleState = defineRule<Model>({
  code: "unknown-rule-state",
  severity: "error",
  summary: "A `never` rule names something that is not a State.",
  explanation: "A rule about a State that does not exist would always hold, and so check nothing.",
  example: () => ({
    ...loanWith("### Out (initial)", "- `member.RETURN` → Closed", "### Closed (final)"),
    "model/system.md": "# Library\n\n- never `loan/Out` and `loan/Clsoed`\n",
  }),
  *check(model) {
    const suggest = createSuggester();
    for (const { path, rule, elements } of neverRules(model)) {
      for (const [index, element] of elements.entries()) {
        const subject = rule.states[index]!;
        if (element.kind === "state") continue;
        if (element.kind !== "unresolved")
          yield {
            subject,
            path,
            message: `${code(element.ref)} is not a State.`,
            hint: "Write `machine/State`.",
          };
        else if (!element.isInDoubt) {
          const name = suggest(element.name, element.known);
          const suggestion = name && element.with(name);
          yield {
            subject,
            path,
            message: element.message,
            hint: didYouMean(suggestion, listKnown(element)),
            suggestion,
          };
        }
      }
    }
  },
});
