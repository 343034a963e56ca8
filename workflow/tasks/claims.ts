import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { idKey, type Task } from "../cards/card.ts";
import { labelOf } from "../cards/find-card.ts";
import type { Changes } from "../changes.ts";
import { localState } from "../local-state.ts";
import type { Context } from "../operation.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";

/** The holder of each Task that is held, by the Task's ID. */
export const CLAIMS = localState("claims", () => z.record(z.string(), z.string()), {});

export type Column = Task["fields"]["column"];

function setColumn(changes: Changes, task: Task, column: Column): void {
  const { fields } = task;
  const { now, caller } = changes.context;
  if (column !== fields.column || fields.agent) {
    changes.edit(task, {
      ...(column !== fields.column && { column }),
      ...(column !== fields.column &&
        column === "done" && {
          finished: new Date(now).toISOString(),
          ...(caller.agent === null && { byDeveloper: true }),
        }),
      ...(column !== "done" && { finished: undefined, byDeveloper: undefined, unchanged: undefined }),
      ...(fields.agent && { agent: false }),
    });
  }
}

/** Sets the holder of all `tasks` in one update of the claims. */
export function setHolder(changes: Changes, tasks: readonly Task[], holder: string | null): void {
  const taskKeys = new Set(tasks.map(({ id }) => idKey(id)));
  changes.update(CLAIMS, (claims) => ({
    ...Object.fromEntries(Object.entries(claims).filter(([key]) => !taskKeys.has(key))),
    ...(holder !== null && Object.fromEntries([...taskKeys].map((key) => [key, holder]))),
  }));
}

/** Moves `tasks` to `column`, and gives them to `holder` or to nobody. */
export function moveTasks(
  changes: Changes,
  tasks: readonly Task[],
  column: Column,
  holder: string | null,
): void {
  for (const task of tasks) setColumn(changes, task, column);
  setHolder(changes, tasks, holder);
}

export const moveTask = (changes: Changes, task: Task, column: Column, holder: string | null): void =>
  moveTasks(changes, [task], column, holder);

/** Refuses an agent a Task that someone else holds. */
export function expectOwn(
  { project, caller }: Context,
  task: Task,
  who: { orSubAgents?: true; evenForDeveloper?: true } = {},
): void {
  const holder = project.taskStatus.holderOf(task);
  const { agent } = caller;
  if (holder === null || holder === agent) return;
  if (agent === null ? !who.evenForDeveloper : who.orSubAgents && holder.startsWith(`${agent}/`)) return;
  const label = labelOf(project, task);
  const hint =
    agent === null
      ? `Run \`trama task take-back ${label}\` first.`
      : "Take another with `trama task next --claim`.";
  refuse("task-held", `Task ${label} is held by ${code(holder)}.`, hint);
}

/** The Tasks that an agent and its sub-agents hold. */
export const heldBy = (project: Project, holder: string): Task[] =>
  project
    .deck("task")
    .cards.filter((task) => project.taskStatus.holderOf(task)?.concat("/").startsWith(`${holder}/`));
