import { code } from "../../compiler/wording.ts";
import { developerDecision } from "../caller.ts";
import { isSameId, type Drift, type Task } from "../cards/card.ts";
import type { Changes } from "../changes.ts";
import { refuse } from "../refusal.ts";

/**
 * Reopens the Drift that `deletedTask` was to fix, if there is one, and returns it. This reverts a decision, so
 * an agent needs `asked`.
 */
export function reopenUnfixedDrift(
  changes: Changes,
  deletedTask: Task,
  asked: string | undefined,
): Drift | undefined {
  const { project, caller, now } = changes.context;
  if (deletedTask.fields.column === "done") return undefined;
  const { cards, broken } = project.deck("drift");
  const brokenDrift = broken.find(({ id }) => id !== null && isSameId(deletedTask.fields.drift, id));
  if (brokenDrift)
    refuse(
      brokenDrift.code,
      `This Task may be the fix for ${code(brokenDrift.path)}, which cannot be read. ${brokenDrift.message}`,
      "Correct the file first.",
    );
  const drift = cards.find(
    ({ fields }) => fields.resolution === "fix-code" && isSameId(fields.task, deletedTask.id),
  );
  if (!drift) return undefined;
  const record = developerDecision(caller, asked, "delete the fix Task of a Drift");
  changes.edit(drift, {
    status: "open",
    resolution: null,
    task: null,
    option: undefined,
    resolvedBy: undefined,
    decidedBy: undefined,
    asked: record.asked,
    reopened: new Date(now).toISOString(),
  });
  return drift;
}
