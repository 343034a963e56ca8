import type { Document } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";
import { createRemarkFinding } from "./remark-finding.ts";

export const ignoredClause = defineRule<Document>({
  code: "ignored-clause",
  severity: "warning",
  summary: "Text looks like an `emits` clause but is read as prose.",
  explanation:
    "A clause is the word `emits` and Event names, at the start of a Transition's prose or after `;`, `,`, `.`, `and` or `then`. Only indented lines continue that prose, up to a blank line. With another verb, a colon, parentheses or a bullet, the analysis does not know that the Transition emits the Event.",
  example: () =>
    loanWith("### Out (initial)", "- `member.RETURN` → Out: checks the book,", "then emits `CHECKED`."),
  *check({ remarks }) {
    for (const remark of remarks) {
      if (remark.kind !== "ignored-clause") continue;
      yield createRemarkFinding(
        remark,
        remark.isDetached
          ? "This line is not part of a Transition, so it emits no Event."
          : `${code(remark.text)} is not read as a complete \`emits\` clause.`,
        "Write `` emits `EVENT` `` in the prose of each Transition that emits the Event.",
      );
    }
  },
});
