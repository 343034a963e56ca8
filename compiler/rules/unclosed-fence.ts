import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const unclosedFence = defineRule<Document>({
  code: "unclosed-fence",
  severity: "warning",
  summary: "A code fence is never closed.",
  explanation: "Nothing inside a fence is structure, so every State, Event or section below it is lost.",
  example: () => loanWith("### Out (initial)", "```json", "### Closed (final)"),
  *check({ remarks }) {
    for (const remark of remarks) {
      if (remark.kind !== "unclosed-fence") continue;
      yield {
        subject: remark,
        message: "This code fence is never closed, so the rest of the file is code.",
        hint: `Close it with a line of ${code(remark.text)}.`,
      };
    }
  },
});
