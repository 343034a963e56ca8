import type { Model } from "../model.ts";
import { createSuggester } from "../nearest-name.ts";
import { requirementSections } from "../requirement-sections.ts";
import { AREA_TEXT, fragmentWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { didYouMean } from "../wording.ts";

export const unknownElement = defineRule<Model>({
  code: "unknown-element",
  severity: "error",
  summary: "A Requirement section's title is neither `General` nor a reference that resolves.",
  explanation:
    "The title says what the section applies to: everything (`General`), or a Feature, Machine, Actor, State, Transition or Event and all inside it.",
  example: () => fragmentWith(`${AREA_TEXT}\n## lendin\n\nShow the due date.\n`),
  *check(model) {
    const suggest = createSuggester();
    for (const { fragment, section, element } of requirementSections(model)) {
      if (element?.kind !== "unresolved" || element.isInDoubt) continue;
      const name = suggest(element.name, () =>
        element.missing === "element" ? ["General", ...element.known()] : element.known(),
      );
      const suggestion = section.text.includes("`")
        ? section.text.replaceAll("`", "")
        : name && element.with(name);
      yield {
        subject: section,
        path: fragment.path,
        message: element.message,
        hint: didYouMean(
          suggestion,
          "Title the section `General`, or with a reference such as `machine/State`.",
        ),
        suggestion,
      };
    }
  },
});
