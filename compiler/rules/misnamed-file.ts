import type { FileContent } from "../document.ts";
import { toId } from "../names.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";
import { code } from "../wording.ts";

export const misnamedFile = defineRule<FileContent>({
  code: "misnamed-file",
  severity: "error",
  summary: "A file does not end in `.md`, or a fixed name is in the wrong case.",
  explanation:
    "Only dot-files, editors' leftovers and images are passed over. Anything else may be a part of the Model that would silently go missing.",
  example: () => ({ "model/lending/loan.txt": "# Loan\n" }),
  *check({ path, role, content }) {
    if (role.kind !== "stray" || role.why !== "name" || typeof content !== "string") return;
    yield {
      subject: WHOLE_FILE,
      message: `Trama does not read a file named ${code(path.split("/").at(-1)!)}.`,
      hint: `Rename it to ${code(`${toId(role.stem) || "<id>"}.md`)}, or move it out of \`.trama/\`.`,
    };
  },
});
