import * as z from "zod/mini";
import { idKey, isSameId, type Task } from "../cards/card.ts";
import { modelName } from "../input-fields.ts";
import { localState } from "../local-state.ts";
import type { Project } from "../project.ts";
import type { Run } from "./job.ts";

/** The model that a design's Tasks are built with, by the ID of its Proposal. */
export const DESIGN_MODELS = localState("design-models", () => z.record(z.string(), modelName()), {});

export interface Extent {
  readonly tasks: readonly string[];
  readonly design: string | null;
}

export const extentOf = ({ task, design }: Pick<Run, "task" | "design">): Extent => ({
  tasks: task === null ? [] : [task],
  design,
});

/** The unfinished Tasks of an extent, with the fixes that they wait for. An empty extent is all Tasks. */
export function tasksOfExtent(
  project: Project,
  { tasks, design }: Extent,
  isKept?: (task: Task) => boolean,
): Task[] {
  const deck = project.deck("task");
  const status = project.taskStatus;
  const named = new Set(tasks.map((id) => deck.get(id)));
  const isInside = (task: Task): boolean =>
    named.has(task) || (design === null ? named.size === 0 : isSameId(task.fields.proposal, design));
  const wanted = new Set(deck.cards.filter((task) => isInside(task) && (isKept?.(task) ?? true)));
  if (wanted.size < deck.cards.length) {
    for (const task of wanted)
      for (const blocker of status.blockersOf(task)) if (blocker.kind === "task") wanted.add(blocker);
  }
  // A Task that the developer has started is theirs, unless it is asked for by name.
  const isWaiting = (task: Task): boolean =>
    status.holderOf(task) !== null || status.blockersOf(task).length > 0;
  return deck.cards.filter(
    (task) =>
      wanted.has(task) &&
      (task.fields.column === "todo" ||
        (task.fields.column === "doing" && (named.has(task) || isWaiting(task)))),
  );
}

const designOf = ({ fields }: Task): string => idKey(fields.proposal ?? "");

export function tasksOfStage(project: Project, run: Run): Task[] {
  const own = run.stages[run.stage]?.designs;
  const taken = new Set(run.stages.flatMap(({ designs }) => designs ?? []));
  return tasksOfExtent(
    project,
    extentOf(run),
    (task) => own?.includes(designOf(task)) ?? !taken.has(designOf(task)),
  );
}

/** The Run at its next stage that has work. It goes round again only if this round has finished something. */
export function nextStage(project: Project, run: Run): Run | undefined {
  const withWork = [...run.stages.keys()].filter((stage) =>
    tasksOfStage(project, { ...run, stage }).some((task) => !project.taskStatus.isHeldUpByDrift(task)),
  );
  const later = withWork.find((stage) => stage > run.stage);
  if (later !== undefined) return { ...run, stage: later };
  const earlier = withWork.find((stage) => stage < run.stage);
  return earlier !== undefined && run.done.length > run.doneBeforeRound
    ? { ...run, stage: earlier, doneBeforeRound: run.done.length }
    : undefined;
}

/** A stage for each model, in the order of their oldest Tasks, and always one for Tasks that come later. */
export function stagesFor(project: Project, tasks: readonly Task[], usual: string): Run["stages"] {
  const models = new Map(Object.entries(DESIGN_MODELS.read(project.files)));
  const byModel = Map.groupBy(tasks, (task) => models.get(designOf(task)) ?? usual);
  return [...new Set([...byModel.keys(), usual])].map((model) => ({
    model,
    designs: model === usual ? null : [...new Set(byModel.get(model)!.map(designOf))],
  }));
}
