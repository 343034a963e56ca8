import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";
import { createRemarkFinding } from "./remark-finding.ts";

export const ignoredTransition = defineRule<Document>({
  code: "ignored-transition",
  severity: "warning",
  summary: "A line looks like a Transition but is read as prose.",
  explanation:
    "A Transition is a `-` or `*` item at the start of a line, under a State, with its Event in backticks. Anything else is prose, so the Machine does not take it: another bullet, a table row, or a line that leads from a declared Event to one of its States in another notation. A line that restates an existing Transition in other words is not reported.",
  example: () => loanWith("### Out (initial)", "+ `member.RETURN` → Closed", "### Closed (final)"),
  *check({ remarks }) {
    for (const remark of remarks) {
      if (remark.kind !== "ignored-transition") continue;
      yield createRemarkFinding(
        remark,
        `${code(remark.text.split(":")[0]!)} is read as prose, not as a Transition.`,
        "Write `` - `owner.EVENT` → Target ``, unindented and under its source State.",
      );
    }
  },
});
