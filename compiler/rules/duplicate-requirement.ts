import type { Model } from "../model.ts";
import { requirementSections } from "../requirement-sections.ts";
import { AREA_TEXT, fragmentWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const duplicateRequirement = defineRule<Model>({
  code: "duplicate-requirement",
  severity: "error",
  summary: "One Area has two sections for the same element.",
  explanation: "A reference such as `requirements/ui#loan` names one section.",
  example: () => fragmentWith(`${AREA_TEXT}\n## General\n\nMobile first.\n\n## general\n\nDark theme.\n`),
  *check(model) {
    const places = new Map<string, string>();
    for (const { fragment, section, element, ref } of requirementSections(model)) {
      if (element?.kind === "unresolved") continue;
      const first = places.get(ref);
      if (first === undefined) places.set(ref, `${fragment.path}:${section.range.line}`);
      else {
        yield {
          subject: { range: section.range, ref },
          path: fragment.path,
          message: `Area ${code(fragment.role.area)} already has a section for ${code(section.text)}.`,
          hint: `Merge this one into the one at ${code(first)}.`,
        };
      }
    }
  },
});
