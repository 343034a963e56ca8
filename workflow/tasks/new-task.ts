import { code } from "../../compiler/wording.ts";
import { isModelElement, type CardReferent } from "../cards/card-refs.ts";
import type { Changes, NewCard } from "../changes.ts";

export interface TaskDraft {
  readonly title: string;
  readonly body: string;
  readonly technical: boolean;
  readonly refs: readonly string[];
  readonly drift?: string | undefined;
  readonly proposal?: string | undefined;
}

/** The fields that a Task gets when it reaches the Board. */
export const boardFields = (
  changes: Changes,
  { drift, proposal }: Pick<TaskDraft, "drift" | "proposal">,
) => ({
  drift: drift ?? null,
  proposal: proposal ?? null,
  agent: false,
  created: changes.createdAfter(changes.context.project.deck("task").cards),
});

export function addTask(changes: Changes, draft: TaskDraft): NewCard {
  const { title, body, technical, refs } = draft;
  return changes.create(
    "task",
    title,
    { column: "todo", technical, refs, ...boardFields(changes, draft) },
    body,
  );
}

/** What is wrong with these references for a Task of this sort, if anything. */
export function faultInRefs(
  technical: boolean,
  referents: readonly CardReferent[],
): { message: string; hint: string } | undefined {
  const element = referents.find(isModelElement);
  if (technical && element) {
    return {
      message: `A technical Task refers only to Requirements, and ${code(element.ref)} is in the Model.`,
      hint: "Drop that reference, or do not make the Task technical.",
    };
  }
  if (technical || element) return undefined;
  return {
    message: "A Task needs at least one reference to the Model.",
    hint: "Add `--ref <element>`, or `--technical` for work that the Model does not show.",
  };
}
