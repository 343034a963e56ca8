import type { Model } from "../model.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";
import { code } from "../wording.ts";

export const missingFeature = defineRule<Model>({
  code: "missing-feature",
  severity: "error",
  summary: "A folder of Machines has no `feature.md`.",
  explanation: "It names the Feature and says what it is for.",
  example: () => ({ "model/lending/feature.md": null, ...loanWith("### Closed (initial)") }),
  *check(model) {
    for (const { id, path, source } of model.features.values()) {
      if (source || model.isInDoubt("feature")) continue;
      yield {
        subject: { ...WHOLE_FILE, ref: id },
        path,
        message: `Feature ${code(id)} has no \`feature.md\`.`,
        hint: "Write the file, with the Feature's name as its `#` heading.",
      };
    }
  },
});
