import type { Model } from "../model.ts";
import { AREA_TEXT } from "../rule-examples.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";
import { code } from "../wording.ts";

export const missingArea = defineRule<Model>({
  code: "missing-area",
  severity: "error",
  summary: "A folder of Requirement fragments has no `area.md`.",
  explanation: "It names the Area and says when its Requirements apply.",
  example: () => ({ "requirements/ui/screens.md": AREA_TEXT }),
  *check(model) {
    for (const { id, path, source } of model.areas.values()) {
      if (source || model.isInDoubt("area")) continue;
      yield {
        subject: { ...WHOLE_FILE, ref: `requirements/${id}` },
        path,
        message: `Area ${code(id)} has no \`area.md\`.`,
        hint: "Write the file, with a `description` in its front matter and the Area's name as its `#` heading.",
      };
    }
  },
});
