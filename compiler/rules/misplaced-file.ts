import type { FileContent } from "../document.ts";
import { defineRule, WHOLE_FILE } from "../rule.ts";

export const misplacedFile = defineRule<FileContent>({
  code: "misplaced-file",
  severity: "error",
  summary: "A Markdown file is at a depth where nothing belongs.",
  explanation:
    "A file's folder says what it is. Machines are `model/<feature>/<machine>.md`, Actors `model/actors/<actor>.md` and Requirement fragments `requirements/<area>/<name>.md`. Features and Areas do not nest.",
  example: () => ({ "model/loan.md": "# Loan\n" }),
  *check({ path, role, content }) {
    if (role.kind !== "stray" || role.why !== "depth" || typeof content !== "string") return;
    const [top, ...below] = path.split("/");
    const what = top === "model" ? "Feature" : "Area";
    const places =
      top === "model"
        ? "`model/<feature>/<machine>.md` or `model/actors/<actor>.md`"
        : "`requirements/<area>/<name>.md`";
    yield {
      subject: WHOLE_FILE,
      message:
        below.length === 1
          ? `This file belongs to no ${what}.`
          : `This file is too deep: ${what}s do not nest.`,
      hint: `Make it ${places}, or move it out of \`.trama/\`.`,
    };
  },
});
