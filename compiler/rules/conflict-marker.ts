import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";

export const conflictMarker = defineRule<Document>({
  code: "conflict-marker",
  severity: "error",
  summary: "A file holds the markers of an unfinished git merge.",
  explanation:
    "With both sides in it the file means nothing, so Trama reports nothing else about it until the conflict is settled.",
  example: () =>
    loanWith(
      `${"<".repeat(7)} HEAD`,
      "### Open (initial)",
      "=".repeat(7),
      "### Out (initial)",
      `${">".repeat(7)} theirs`,
    ),
  *check({ remarks }) {
    let isOpen = false;
    for (const remark of remarks) {
      if (remark.kind !== "conflict-marker") continue;
      if (!isOpen || remark.text.startsWith("<")) {
        yield {
          subject: remark,
          message: "A merge conflict is left in this file.",
          hint: "Keep the right lines and delete the markers.",
        };
      }
      isOpen = remark.text.startsWith("<");
    }
  },
});
