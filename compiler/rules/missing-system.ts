import type { Model } from "../model.ts";
import { SYSTEM_PATH } from "../role.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";

export const missingSystem = defineRule<Model>({
  code: "missing-system",
  severity: "error",
  summary: "There is no `model/system.md`.",
  explanation: "It names the System and says what it is for.",
  example: () => ({ "model/system.md": null }),
  *check(model) {
    if (model.system || model.isInDoubt("system")) return;
    yield {
      subject: WHOLE_FILE,
      path: SYSTEM_PATH,
      message: "The Model has no `system.md`.",
      hint: "Run `trama init`, or write the file with the System's name as its `#` heading.",
    };
  },
});
