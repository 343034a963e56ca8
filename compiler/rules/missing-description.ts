import type { RequirementFile } from "../document.ts";
import { fragmentWith } from "../rule-examples.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";

export const missingDescription = defineRule<RequirementFile>({
  code: "missing-description",
  severity: "error",
  summary: "A Requirement file has no `description` in its front matter.",
  explanation:
    "An agent decides from the description whether to read the file, so it should say when the Requirements apply.",
  example: () => fragmentWith("# Screens\n"),
  *check(document) {
    if (document.purpose !== "" || document.frontMatterFault) return;
    yield {
      subject: WHOLE_FILE,
      message: "This Requirement file has no `description`.",
      hint: 'Begin it with three lines: `---`, `description: "Use when …"` and `---`.',
    };
  },
});
