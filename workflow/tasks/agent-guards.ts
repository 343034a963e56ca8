import { code } from "../../compiler/wording.ts";
import type { Task } from "../cards/card.ts";
import { labelOf } from "../cards/find-card.ts";
import { isAddedSince } from "../jobs/card-order.ts";
import { jobOfCaller } from "../jobs/job.ts";
import { tasksOfStage } from "../jobs/run-extent.ts";
import type { Context } from "../operation.ts";
import { refuse } from "../refusal.ts";
import { waitingView } from "../views/card-views.ts";
import { findBlock, RunningTasks, type Waiting } from "./pick-tasks.ts";

const TAKE_ANOTHER = "Take another with `trama task next --claim`.";

/** A Task that was added during a Run may be one that its agent found it had to build first. */
function isOutsideRun(context: Context, task: Task): boolean {
  const job = jobOfCaller(context);
  if (!job?.run || isAddedSince(context.project, task, job)) return false;
  return !tasksOfStage(context.project, job.run).includes(task);
}

function refuseWaiting({ project }: Context, errorCode: string, waiting: Waiting): never {
  const { message } = waitingView(project, waiting);
  return refuse(errorCode, `Task ${labelOf(project, waiting.task)} has to wait. ${message}`, TAKE_ANOTHER);
}

/** Refuses `task` if it cannot run beside the Tasks of holders other than the caller. */
export function assertNoOverlap(context: Context, task: Task): void {
  const conflict = new RunningTasks(context.project, context.caller.agent).findConflict(task);
  if (conflict) refuseWaiting(context, "task-overlaps", conflict);
}

/** For an agent that does not hold `task`: it may start the Task if that is runnable, and may never finish it. */
export function assertAgentMayMove(context: Context, task: Task, column: "doing" | "done"): void {
  const { project, caller } = context;
  const label = labelOf(project, task);
  if (task.fields.column === "done")
    refuse("task-done", `Task ${label} is already done.`, "To do it again, move it to `todo` first.");
  const block = findBlock(project, task);
  if (block) refuseWaiting(context, "task-blocked", block);
  if (isOutsideRun(context, task))
    refuse(
      "task-outside-run",
      `Task ${label} is not part of this Run.`,
      "Take only what `trama task next --claim` gives you.",
    );
  if (column === "done")
    refuse(
      "task-not-held",
      `${code(caller.agent ?? "")} does not hold Task ${label} (${task.title}), so it cannot finish it.`,
      "The Task was never claimed, was taken back, or has another short number now. See `trama task list`, and claim work with `trama task next --claim`.",
    );
  assertNoOverlap(context, task);
}
