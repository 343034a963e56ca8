import type { Model } from "../model.ts";
import { isId, toId } from "../names.ts";
import { defineRule, WHOLE_FILE, type Finding } from "../rule.ts";
import { code } from "../wording.ts";

function finding(id: string, path: string): Finding {
  const rename = isId(toId(id)) ? `Rename it to ${code(toId(id))}.` : "Rename it.";
  const hint = `${rename} An ID is lower-case words joined by hyphens, and starts with a letter.`;
  return { subject: WHOLE_FILE, path, message: `${code(id)} is not a valid ID.`, hint };
}

export const invalidId = defineRule<Model>({
  code: "invalid-id",
  severity: "error",
  summary: "A file or folder name is not an ID.",
  explanation:
    "The name is the ID that references use: lower-case ASCII words of letters and digits, joined by single hyphens, starting with a letter.",
  example: () => ({ "model/lending/Late Fine.md": "# Late fine\n" }),
  *check({ sources, features, areas }) {
    for (const { role, path } of sources) {
      if (role.kind === "stray" && role.why === "invalid-id") yield finding(role.stem, path);
    }
    for (const { id, path } of [...features.values(), ...areas.values()])
      if (!isId(id)) yield finding(id, path);
  },
});
