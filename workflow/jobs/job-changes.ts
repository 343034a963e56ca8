import type { Changes } from "../changes.ts";
import { heldBy, moveTask } from "../tasks/claims.ts";
import { getLastNumbers } from "./card-order.ts";
import { isActive, JOBS, type Ending, type Job } from "./job.ts";
import { getMonotonicTime } from "./monotonic-time.ts";
import { nextStage } from "./run-extent.ts";

const ENDED_KEPT = 5;

export type JobDraft = Pick<Job, "kind" | "title" | "subject" | "model"> &
  Partial<Pick<Job, "request" | "drifts" | "run" | "processes">>;

export function addJob(changes: Changes, draft: JobDraft): Job {
  const { project, now, newId } = changes.context;
  const job: Job = {
    id: `${draft.kind}-${newId().slice(-4)}`,
    request: null,
    drifts: [],
    run: null,
    processes: null,
    ...draft,
    status: "starting",
    view: null,
    waitsFor: null,
    message: "",
    created: now,
    progressed: now,
    timeoutStart: getMonotonicTime(),
    lastNumbers: getLastNumbers(project),
    isPutAway: false,
    isDismissed: false,
    next: null,
  };
  changes.update(JOBS, (jobs) => {
    const forgotten = jobs.filter((other) => !isActive(other)).slice(0, -ENDED_KEPT);
    const kept = jobs.filter((other) => !forgotten.includes(other));
    return [...kept.map((other) => ({ ...other, isPutAway: !isActive(other) })), job];
  });
  return job;
}

export function editJob(changes: Changes, job: Job, edit: Partial<Job>): Job {
  changes.update(JOBS, (jobs) => jobs.map((other) => (other.id === job.id ? { ...other, ...edit } : other)));
  return { ...job, ...edit };
}

/** The message of a job that failed for `cause`, which is a sentence. */
export const describeDeath = ({ run }: Job, cause: string): string =>
  `${cause} ${run ? "Its Tasks are back in To do: run them again." : "Start it again."}`;

/** Frees what its agent still holds. A Run that is done goes on with the next model that has Tasks left. */
export function endJob(changes: Changes, job: Job, status: Ending, message: string): Job {
  if (!isActive(job)) return job;
  const { project } = changes.context;
  for (const task of heldBy(project, job.id)) moveTask(changes, task, "todo", null);
  const { kind, title, subject, run } = job;
  const processes = job.processes && { ...job.processes, ids: job.processes.ids.slice(0, 1) };
  const onward = run && (status === "done" || status === "ended") ? nextStage(project, run) : undefined;
  const next =
    onward &&
    addJob(changes, {
      kind,
      title,
      subject,
      model: onward.stages[onward.stage]!.model,
      run: onward,
      processes,
    });
  return editJob(changes, job, { status, message, waitsFor: null, next: next?.id ?? null });
}
