import type { Model } from "../model.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";
import { code } from "../wording.ts";

export const duplicateId = defineRule<Model>({
  code: "duplicate-id",
  severity: "error",
  summary: "Two Features, Machines or Actors, or two Areas, have the same ID.",
  explanation:
    "Features, Machines and Actors share one namespace, so that a reference such as `loan` needs no prefix.",
  example: () => ({ "model/actors/lending.md": "# Lending desk\n" }),
  *check({ duplicates }) {
    for (const { id, path, firstPath } of duplicates) {
      yield {
        subject: WHOLE_FILE,
        path,
        message: `The ID ${code(id)} is taken by ${code(firstPath)}.`,
        hint: "Rename one of the two, or merge them.",
      };
    }
  },
});
