import type { Document } from "../document.ts";
import { defineRule } from "../rule.ts";

export const extraTitle = defineRule<Document>({
  code: "extra-title",
  severity: "error",
  summary: "A file has more than one `#` heading.",
  explanation: "One file describes one element, and its only `#` heading is that element's name.",
  example: () => ({ "model/lending/feature.md": "# Lending\n\n# Fines\n" }),
  *check({ title, remarks }) {
    for (const remark of remarks.filter(({ kind }) => kind === "extra-title").slice(title ? 0 : 1)) {
      yield {
        subject: remark,
        message: "This file already has a title.",
        hint: "Use a deeper heading, or give this part a file of its own.",
      };
    }
  },
});
