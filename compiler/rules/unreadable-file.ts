import type { FileContent, Unreadable } from "../document.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";

export const UNREADABLE: Record<Unreadable["reason"], readonly [message: string, hint: string]> = {
  "too-large": ["This file is over 16 MiB.", "Split it, or move it out of `.trama/`."],
  binary: ["This file is binary, not text.", "Save it as UTF-8 text, or move it out of `.trama/`."],
  "not-utf8": ["This file is not UTF-8 text.", "Save it again with the UTF-8 encoding."],
  "link-loop": ["This link leads back to itself.", "Delete the link."],
  "link-outside": ["This link leads out of the project.", "Put a copy of what it points to in its place."],
  "broken-link": ["This link leads nowhere.", "Restore what it points to, or delete it."],
  denied: ["This cannot be read: access is denied.", "Check its permissions and its owner."],
  "not-a-file": ["This is not a regular file.", "Replace it with a Markdown file, or delete it."],
};

export const unreadableFile = defineRule<FileContent>({
  code: "unreadable-file",
  severity: "error",
  summary: "A file or folder cannot be read as text.",
  explanation:
    "Trama reads regular files of UTF-8 text, up to 16 MiB each, and follows links only within the project. Skipping a file would give answers about half a Model.",
  example: () => ({ "model/lending/loan.md": { reason: "not-utf8" } }),
  *check({ content }) {
    if (typeof content === "string") return;
    const [message, hint] = UNREADABLE[content.reason];
    yield { subject: WHOLE_FILE, message, hint };
  },
});
