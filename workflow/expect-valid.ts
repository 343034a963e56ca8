import type { Project } from "./project.ts";
import type { Preview } from "./proposals/preview.ts";
import { refuse } from "./refusal.ts";

/** `consequence` ends the sentence "The Model has errors, so …". */
export function expectValid(subject: Project | Preview, consequence: string): void {
  const { errors } = subject.compilation;
  if (errors.length > 0)
    refuse("invalid-model", `The Model has errors, so ${consequence}.`, "Correct them first.", {
      errors: subject.problemsOf(errors),
    });
}
