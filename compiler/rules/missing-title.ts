import type { Document } from "../document.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";

export const missingTitle = defineRule<Document>({
  code: "missing-title",
  severity: "error",
  summary: "A file does not open with a `#` heading.",
  explanation: "The heading is the element's name in diagrams and reports. Underlined headings are prose.",
  example: () => ({ "model/lending/feature.md": "Lending books.\n" }),
  *check({ title, remarks }) {
    if (title?.text) return;
    const late = title ? undefined : remarks.find(({ kind }) => kind === "extra-title");
    yield late
      ? {
          subject: late,
          message: "The title comes after a section.",
          hint: "Move it to the top of the file.",
        }
      : {
          subject: title ?? WHOLE_FILE,
          message: "This file has no title.",
          hint: "Begin it with a heading such as `# Name`, with a space after the `#`.",
        };
  },
});
