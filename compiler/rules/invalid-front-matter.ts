import type { RequirementFile } from "../document.ts";
import { fragmentWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";

export const invalidFrontMatter = defineRule<RequirementFile>({
  code: "invalid-front-matter",
  severity: "error",
  summary: "The front matter of a Requirement file is not valid YAML.",
  explanation: "The usual cause is a colon followed by a space inside a description that has no quotes.",
  example: () => fragmentWith("---\ndescription: Use for: screens\n---\n\n# Screens\n"),
  *check(document) {
    if (!document.frontMatterFault) return;
    yield {
      subject: document.frontMatterFault,
      message: `The front matter cannot be read. ${document.frontMatterFault.text}.`,
      hint: 'Write it as `description: "…"`, with the text in double quotes.',
    };
  },
});
