import type { RequirementFile } from "../document.ts";
import { AREA_TEXT } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";

export const sectionInArea = defineRule<RequirementFile>({
  code: "section-in-area",
  severity: "error",
  summary: "An `area.md` has a `##` section.",
  explanation: "`area.md` only introduces the Area. Requirements go in fragments beside it.",
  example: () => ({ "requirements/ui/area.md": `${AREA_TEXT}\n## General\n\nMobile first.\n` }),
  *check(document) {
    if (document.role.kind !== "area") return;
    for (const section of document.sections) {
      yield {
        subject: section,
        message: "`area.md` cannot hold sections.",
        hint: "Move this one to another file in the same folder, such as `main.md`.",
      };
    }
  },
});
