import { formatRuleRef } from "../ignores.ts";
import { addStayPutHint, isPossible } from "../reports/trace-lines.ts";
import { STRANDED_FINE } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import type { Verification } from "../verify/verification.ts";
import { codeList } from "../wording.ts";

export const violated = defineRule<Verification>({
  code: "violated",
  severity: "error",
  summary: "From `verify`: all the States that a `never` rule names are active at once.",
  explanation:
    "A rule is an item in `system.md` or a `feature.md`. It is checked whenever the System is at rest, and not while Events are still queued. `<!-- trama-ignore violated: reason -->` under the rule silences a possible violation, never a certain one, and the rule then counts as not proved.",
  example: () => ({
    ...STRANDED_FINE,
    "model/system.md": "# Library\n\n- never `loan/Closed` and `fine/Owed`: fines are paid first.\n",
  }),
  *check({ violated: found }) {
    for (const {
      rule: { path, rule, elements },
      trace,
    } of found) {
      const refs = elements.flatMap((element) => ("ref" in element ? element.ref : []));
      yield {
        subject: { ref: formatRuleRef(refs), range: rule.range },
        path,
        message: `${codeList(refs)} can be active together${rule.prose ? `, against the rule: ${rule.prose}` : "."}`,
        hint: isPossible(trace)
          ? addStayPutHint(
              "Change the Transitions of the trace, or the rule. If the conditions exclude every such trace, write `<!-- trama-ignore violated: why -->` under the rule.",
              trace,
            )
          : "Change the Transitions of the trace, or the rule.",
        trace,
      };
    }
  },
});
