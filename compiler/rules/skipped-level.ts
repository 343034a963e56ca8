import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";

export const skippedLevel = defineRule<Document>({
  code: "skipped-level",
  severity: "error",
  summary: "A State's heading is more than one level below the one before it.",
  explanation: "`###` is a top-level State, and each further `#` nests one level deeper, down to `######`.",
  example: () => loanWith("### Out (initial)", "##### On time (initial)"),
  *check({ remarks }) {
    for (const remark of remarks) {
      if (remark.kind !== "skipped-level") continue;
      yield {
        subject: remark,
        message: "This heading skips a level.",
        hint: "Use `###` for a top-level State, and one more `#` than its parent for a sub-State.",
      };
    }
  },
});
