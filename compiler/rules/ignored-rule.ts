import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { createRemarkFinding } from "./remark-finding.ts";

export const ignoredRule = defineRule<Document>({
  code: "ignored-rule",
  severity: "warning",
  summary: "An item looks like a `never` rule, but is read as prose.",
  explanation:
    "A rule is an unindented `-` or `*` item in `system.md` or a `feature.md`, below the title: `never`, two or more States in backticks with `and` or commas between them, and optionally a colon and prose. Anything else is not checked.",
  example: () => ({
    ...loanWith("### Out (initial)", "- `member.RETURN` → Out"),
    "model/system.md": "# Library\n\n- never `loan/Out` or `fine/Owed`\n",
  }),
  *check({ remarks }) {
    for (const remark of remarks) {
      if (remark.kind !== "ignored-rule") continue;
      yield createRemarkFinding(
        remark,
        "This is read as prose, so `trama verify` does not check it.",
        "Write `` - never `a/State` and `b/State`: prose ``, unindented, in `system.md` or a `feature.md`.",
      );
    }
  },
});
