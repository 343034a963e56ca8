import * as z from "zod/mini";
import { isSameId, type Task } from "../cards/card.ts";
import { findCard } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { flag, optionalText, positive, someProse, texts } from "../input-fields.ts";
import { expectJobGoesOn } from "../jobs/exclusive.ts";
import { jobOfCaller } from "../jobs/job.ts";
import { tasksOfExtent, tasksOfStage } from "../jobs/run-extent.ts";
import { countTowardsRun } from "../jobs/run-progress.ts";
import { settleJobs } from "../jobs/settle-jobs.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { assertAgentMayMove } from "../tasks/agent-guards.ts";
import { expectOwn, heldBy, moveTask, moveTasks, type Column } from "../tasks/claims.ts";
import { pickTasks } from "../tasks/pick-tasks.ts";
import { brokenOf, taskView, waitingView } from "../views/card-views.ts";

type TaskView = ReturnType<typeof taskView>;

const viewAfter = (project: Project, task: Task, column: Column, agent: string | null): TaskView => ({
  ...taskView(project, task),
  column,
  agent,
});

/** The agent of a Run gets nothing from outside that Run, whatever it asks for. */
function candidatesFor(context: Context, ids: readonly string[], design: string | undefined): Task[] {
  const { project } = context;
  const run = jobOfCaller(context)?.run;
  if (run && ids.length === 0 && design === undefined) return tasksOfStage(project, run);
  const asked = tasksOfExtent(project, {
    tasks: ids.map((id) => findCard(project, "task", id).id),
    design: design === undefined ? null : findCard(project, "proposal", design).id,
  });
  const allowed = run && new Set(tasksOfStage(project, run));
  return allowed ? asked.filter((task) => allowed.has(task)) : asked;
}

/** The agent of a Run can ask for fewer Tasks than the developer allows, but not for more. */
function batchSize(context: Context, max: number | undefined): number {
  if (max !== undefined && !jobOfCaller(context)?.run) return max;
  return Math.min(max ?? Infinity, context.project.userSettings.maxParallelAgents);
}

export const taskNext = defineOperation({
  input: () =>
    z.strictObject({
      batch: flag(),
      max: z.optional(positive()),
      tasks: texts(),
      proposal: optionalText(),
      claim: flag(),
    }),
  writes: ({ claim }) => claim,
  first: settleJobs,
  run(context, { batch, max, tasks, proposal, claim }) {
    const { project, caller } = context;
    if (claim) expectJobGoesOn(context);
    const limit = batch ? batchSize(context, max) : 1;
    const { picked, waiting } = pickTasks(project, candidatesFor(context, tasks, proposal), limit);
    const changes = new Changes(context);
    const holder = caller.agent ?? "developer";
    if (claim) moveTasks(changes, picked, "doing", holder);
    const views = picked.map((task) =>
      claim ? viewAfter(project, task, "doing", holder) : taskView(project, task),
    );
    const found: { next?: TaskView | null; batch?: TaskView[] } = batch
      ? { batch: views }
      : { next: views[0] ?? null };
    const reasons = waiting
      .filter(({ reason }) => batch || reason !== "limit")
      .map((each) => waitingView(project, each));
    return succeed(
      { ...found, waiting: reasons, broken: brokenOf(project, "task", "drift") },
      changes.writes,
    );
  },
});

export const taskMove = defineOperation({
  input: () =>
    z.strictObject({
      id: z.string(),
      column: z.enum(["todo", "doing", "done"]),
      unchanged: z.optional(someProse()),
    }),
  writes: always,
  run(context, { id, column, unchanged }) {
    const { project, caller } = context;
    const task = findCard(project, "task", id);
    const isMine = caller.agent !== null && project.taskStatus.holderOf(task) === caller.agent;
    expectOwn(context, task);
    if (column !== "todo") expectJobGoesOn(context);
    if (caller.agent !== null && !isMine && column !== "todo") assertAgentMayMove(context, task, column);

    const changes = new Changes(context);
    const holder = column === "doing" ? caller.agent : null;
    moveTask(changes, task, column, holder);
    if (column === "done") countTowardsRun(changes, task);
    if (unchanged !== undefined) {
      const drift = project
        .deck("drift")
        .cards.find(
          ({ id, fields }) =>
            isSameId(fields.task, task.id) ||
            (fields.resolution === "fix-code" && isSameId(task.fields.drift, id)),
        );
      if (column !== "done" || !drift)
        refuse(
          "not-a-fix",
          "`--unchanged` goes only with moving a Drift's fix Task to `done`.",
          "If another Task needed no work, simply move it to `done`.",
        );
      changes.edit(task, { unchanged });
      changes.edit(drift, {
        resolution: "dismissed",
        note: [drift.fields.note, unchanged].filter(Boolean).join("\n\n"),
      });
    }
    return succeed(viewAfter(project, task, column, holder), changes.writes);
  },
});

export const taskTakeBack = defineOperation({
  input: () => z.strictObject({ id: optionalText(), holder: optionalText() }),
  writes: always,
  run(context, { id, holder }) {
    const { project } = context;
    if ((id === undefined) === (holder === undefined))
      refuse("invalid-input", "Name one Task, or a holder with `--holder`.");
    const tasks =
      id === undefined
        ? heldBy(project, holder!)
        : [findCard(project, "task", id)].filter(({ fields }) => fields.column === "doing");
    const changes = new Changes(context);
    for (const task of tasks) expectOwn(context, task, { orSubAgents: true });
    moveTasks(changes, tasks, "todo", null);
    return succeed({ tasks: tasks.map((task) => viewAfter(project, task, "todo", null)) }, changes.writes);
  },
});
