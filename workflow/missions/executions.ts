import { idKey, type Drift, type Proposal, type Task } from "../cards/card.ts";
import type { Changes } from "../changes.ts";
import type { Project } from "../project.ts";
import { driftsOf } from "./drifts.ts";
import { addRecord, recordsOf, type Mission } from "./records.ts";
import type { ACTORS, EXECUTION_STATUSES } from "./words.ts";

export interface ExecutionView {
  readonly id: string;
  readonly title: string;
  /** `planned` is a Task in To do. */
  readonly status: (typeof EXECUTION_STATUSES)[number] | "planned";
  readonly actor: (typeof ACTORS)[number];
  readonly by: string | null;
  readonly task: string | null;
  readonly note: string | null;
}

/** Those that are linked, and those written for its Product Brief. */
export function proposalsOf(project: Project, mission: Mission): Proposal[] {
  const links = new Set(
    recordsOf(project, mission, "link").map(({ fields: { type, target } }) => `${type} ${idKey(target)}`),
  );
  if (![...links].some((link) => /^(?:proposal|request) /.test(link))) return [];
  return project
    .deck("proposal")
    .cards.filter(
      ({ id, fields }) => links.has(`proposal ${idKey(id)}`) || links.has(`request ${fields.request ?? ""}`),
    );
}

/** The Tasks of its Proposals, and those that fix its Drifts, that no Execution stands for yet. */
export function tasksOf(project: Project, mission: Mission): Task[] {
  const proposals = proposalsOf(project, mission);
  const designs = new Set(proposals.map(({ id }) => idKey(id)));
  const { earlierDrifts, created } = mission.fields;
  const earlierDriftIds = new Set(earlierDrifts?.map(idKey));
  // Stored format 1 has no `earlierDrifts`, only creation times.
  const isEarlier = ({ id, fields }: Drift): boolean =>
    earlierDrifts ? earlierDriftIds.has(idKey(id)) : (fields.created ?? "") < (created ?? "");
  const drifts = new Set(
    driftsOf(project, mission, proposals)
      .filter((drift) => !isEarlier(drift))
      .map(({ id }) => idKey(id)),
  );
  if (designs.size + drifts.size === 0) return [];
  const recorded = new Set(
    recordsOf(project, mission, "execution").map(({ fields }) => idKey(fields.task ?? "")),
  );
  return project
    .deck("task")
    .cards.filter(
      ({ id, fields }) =>
        (designs.has(idKey(fields.proposal ?? "")) || drifts.has(idKey(fields.drift ?? ""))) &&
        !recorded.has(idKey(id)),
    );
}

function taskAsExecution(project: Project, task: Task): ExecutionView {
  const { id, title, fields } = task;
  const by = project.taskStatus.holderOf(task);
  const isBlocked = project.taskStatus.blockersOf(task).length > 0;
  const status =
    fields.column === "done"
      ? "completed"
      : isBlocked
        ? "blocked"
        : fields.column === "doing"
          ? "in_progress"
          : "planned";
  return {
    id,
    title,
    status,
    actor: fields.byDeveloper || (status === "in_progress" && by === null) ? "human" : "agent",
    by,
    task: id,
    note: null,
  };
}

export const executionViews = (project: Project, mission: Mission): ExecutionView[] => [
  ...recordsOf(project, mission, "execution").map(
    ({ id, title, fields: { status, actor, by, task, note } }) => ({
      id,
      title,
      status,
      actor,
      by,
      task,
      note,
    }),
  ),
  ...tasksOf(project, mission).map((task) => taskAsExecution(project, task)),
];

/** A Task that leaves the Board stays in its Missions, as an Execution of its own. */
export function rememberInMissions(changes: Changes, leaving: readonly Task[]): void {
  const { project } = changes.context;
  const gone = new Set(leaving);
  for (const mission of project.deck("mission").cards)
    for (const task of tasksOf(project, mission).filter((each) => gone.has(each)))
      addRecord(changes, mission, "execution", task.title, {
        status: task.fields.column === "done" ? "completed" : "cancelled",
        actor: taskAsExecution(project, task).actor,
        task: task.id,
      });
}
