import type { Model } from "../model.ts";
import { isDeviceName, isReservedId } from "../names.ts";
import { defineRule, WHOLE_FILE, type Finding } from "../rule.ts";
import { code } from "../wording.ts";

const finding = (id: string, path: string): Finding => ({
  subject: WHOLE_FILE,
  path,
  message: isDeviceName(id) ? `${code(id)} is a device name on Windows.` : `The ID ${code(id)} is reserved.`,
  hint: "Rename it.",
});

export const reservedId = defineRule<Model>({
  code: "reserved-id",
  severity: "error",
  summary: "An ID is one of the reserved words.",
  explanation:
    "`system`, `feature`, `actors` and `requirements` already mean something in paths and references. `con`, `prn`, `aux`, `nul`, `com1` to `com9` and `lpt1` to `lpt9` cannot be checked out on Windows.",
  example: () => ({ "model/actors/system.md": "# System\n" }),
  *check({ sources, features, areas }) {
    for (const { role, path } of sources) {
      if (role.kind === "stray" && role.why === "reserved-id") yield finding(role.stem, path);
    }
    for (const { id, path } of features.values()) if (isReservedId(id)) yield finding(id, path);
    for (const { id, path } of areas.values()) if (isDeviceName(id)) yield finding(id, path);
  },
});
