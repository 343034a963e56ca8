import { loanWith } from "../rule-examples.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";
import type { Verification } from "../verify/verification.ts";
import { codeList } from "../wording.ts";

export const incompleteSearch = defineRule<Verification>({
  code: "incomplete-search",
  severity: "error",
  summary: "From `verify`: the search stopped at its bound, so the absence of a finding proves nothing.",
  explanation:
    "The bound is `--max-states` configurations. A Transition whose clauses allow more than 4,096 combinations of Events also stops the search. The findings reported so far are real, but one marked possible may be certain.",
  example: () =>
    loanWith(
      "### Out (initial)",
      `- \`member.RETURN\` → Out: ${Array(13).fill("emits A or B").join("; ")}.`,
      "- `A` → Closed",
      "### Closed (final)",
      "## Events",
      "### A",
      "### B",
    ),
  *check({ unfinished }) {
    if (unfinished.length === 0) return;
    yield {
      subject: WHOLE_FILE,
      path: "model/system.md",
      message: `The search of ${codeList([...new Set(unfinished.flat())])} is not complete.`,
      hint: "Raise `--max-states`, or name a Machine that fewer others influence.",
    };
  },
});
