import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";

export const unclosedComment = defineRule<Document>({
  code: "unclosed-comment",
  severity: "warning",
  summary: "An HTML comment is never closed.",
  explanation: "Nothing inside a comment is structure, so everything below it is lost.",
  example: () => loanWith("### Out (initial)", "<!-- later", "### Closed (final)"),
  *check({ remarks }) {
    for (const remark of remarks) {
      if (remark.kind !== "unclosed-comment") continue;
      yield {
        subject: remark,
        message: "This comment is never closed, so it hides the rest of the file.",
        hint: "Close it with `-->`.",
      };
    }
  },
});
