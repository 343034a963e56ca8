import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";
import { createRemarkFinding } from "./remark-finding.ts";

export const ignoredHeading = defineRule<Document>({
  code: "ignored-heading",
  severity: "warning",
  summary: "Text looks like a heading or a State's marker but is not read as one.",
  explanation:
    "Markdown needs a space after the `#`s. `States`, `Events` and a Requirement section take two of them, and an Event three, under `## Events`. Bold, underlined or listed names are prose, and what follows belongs to the element above. A marker is in parentheses.",
  example: () => loanWith("### Out (initial)", "###Closed (final)"),
  *check({ remarks }) {
    for (const remark of remarks) {
      if (remark.kind !== "ignored-heading" && remark.kind !== "ignored-marker") continue;
      yield createRemarkFinding(
        remark,
        `${code(remark.text)} is read as ${remark.kind === "ignored-marker" ? "a State's name without a marker" : "prose"}.`,
        "Write a section as `## Title`, a State as `### Name` (at most `######`), and an Event as `### NAME` under `## Events`.",
      );
    }
  },
});
