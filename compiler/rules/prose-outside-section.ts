import type { RequirementFile } from "../document.ts";
import { AREA_TEXT, fragmentWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";

export const proseOutsideSection = defineRule<RequirementFile>({
  code: "prose-outside-section",
  severity: "error",
  summary: "A fragment has prose before its first section.",
  explanation:
    "A section's title says what its Requirements apply to. Prose above the first would apply to nothing.",
  example: () => fragmentWith(`${AREA_TEXT}\nMobile first.\n`),
  *check(document) {
    const { role } = document;
    if (role.kind !== "fragment" || role.isWholeArea) return;
    // Without its title, or with its front matter left open, the file's first lines read as prose.
    if (!document.proseRange || !document.title || document.description.startsWith("---")) return;
    yield {
      subject: { range: document.proseRange },
      message: "This text is in no section.",
      hint: "Put it under `## General` or another section, or move it to `area.md`.",
    };
  },
});
