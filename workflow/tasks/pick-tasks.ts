import { OverlapIndex } from "../../compiler/overlap.ts";
import type { Card, Task } from "../cards/card.ts";
import type { Project } from "../project.ts";
import { MAX_LISTED_CAUSE_COUNT } from "./task-status.ts";

export interface Waiting {
  readonly task: Task;
  readonly reason: "blocked" | "invalid-card" | "held" | "overlaps" | "runs-alone" | "behind-alone" | "limit";
  /** The cards that it waits for. A list longer than `MAX_LISTED_CAUSE_COUNT` may be incomplete. */
  readonly causes: readonly Card[];
  /** The reference of its own that overlaps. */
  readonly at?: string;
}

/** With no references, nothing says what it will touch. */
const runsAlone = ({ fields }: Task): boolean => fields.refs.length === 0;

/** The Tasks that are held, and those that are added to them. */
export class RunningTasks {
  private readonly index: OverlapIndex<Task>;
  private firstTask: Task | undefined;
  private exclusiveTask: Task | undefined;

  /** The Tasks of `excludedHolder` are left out. */
  constructor(project: Project, excludedHolder: string | null = null) {
    this.index = new OverlapIndex(() => project.model);
    for (const task of project.deck("task").cards) {
      const holder = project.taskStatus.holderOf(task);
      if (holder !== null && holder !== excludedHolder) this.add(task);
    }
  }

  add(task: Task): void {
    this.index.add(task, task.fields.refs);
    this.firstTask ??= task;
    if (runsAlone(task)) this.exclusiveTask ??= task;
  }

  /** Why `task` cannot run beside these; undefined if it can. */
  findConflict(task: Task): Waiting | undefined {
    const { index, firstTask, exclusiveTask } = this;
    if (exclusiveTask) return { task, reason: "behind-alone", causes: [exclusiveTask] };
    if (runsAlone(task) && firstTask) return { task, reason: "runs-alone", causes: [firstTask] };
    const { refs } = task.fields;
    const overlappingRef = refs.find((ref) => index.overlapping([ref], 1).length > 0);
    if (overlappingRef === undefined) return undefined;
    const causes = index.overlapping(refs, MAX_LISTED_CAUSE_COUNT + 1);
    return { task, reason: "overlaps", causes, at: overlappingRef };
  }
}

/** Why no agent may start `task`, whatever else is running; undefined if one may. */
export function findBlock({ taskStatus }: Project, task: Task): Waiting | undefined {
  const causes = taskStatus.blockersOf(task);
  if (causes.length > 0) return { task, reason: "blocked", causes };
  return taskStatus.findCardError(task) && { task, reason: "invalid-card", causes };
}

/** Up to `max` of the candidates, in their order, that can run beside each other and beside the Tasks that are held. */
export function pickTasks(
  project: Project,
  candidates: readonly Task[],
  max: number,
): { picked: Task[]; waiting: Waiting[] } {
  const running = new RunningTasks(project);
  const picked: Task[] = [];
  const waiting: Waiting[] = [];
  for (const task of candidates) {
    const obstacle: Waiting | undefined =
      project.taskStatus.holderOf(task) === null
        ? (findBlock(project, task) ?? running.findConflict(task))
        : { task, reason: "held", causes: [] };
    if (obstacle || picked.length >= max) waiting.push(obstacle ?? { task, reason: "limit", causes: [] });
    else {
      picked.push(task);
      running.add(task);
    }
  }
  return { picked, waiting };
}
