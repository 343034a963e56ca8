import * as z from "zod/mini";
import type { Task } from "../cards/card.ts";
import type { Changes } from "../changes.ts";
import { localState } from "../local-state.ts";
import type { Project } from "../project.ts";
import { editJob } from "./job-changes.ts";
import { isActive, jobOfCaller, type Job, type Run } from "./job.ts";
import { getElapsedMs, getMonotonicTime } from "./monotonic-time.ts";
import { extentOf, tasksOfExtent } from "./run-extent.ts";

/** The milliseconds from one finished Task of a Run to the next, so that parallel work counts as it went. */
const PACES = localState("paces", () => z.array(z.number()), []);
const PACES_KEPT = 40;
const [SOONEST, LATEST] = [0.6, 1.5];

/** Counts a Task that the caller has just finished towards its Run, if it has one. */
export function countTowardsRun(changes: Changes, { id }: Task): void {
  const job = jobOfCaller(changes.context);
  if (!job?.run || !isActive(job) || job.run.done.includes(id)) return;
  const { now } = changes.context;
  const paceMs = getElapsedMs(job.timeoutStart);
  if (paceMs !== undefined) changes.update(PACES, (paces) => [...paces, paceMs].slice(-PACES_KEPT));
  editJob(changes, job, {
    progressed: now,
    timeoutStart: getMonotonicTime(),
    run: { ...job.run, done: [...job.run.done, id] },
  });
}

export function progressOf(project: Project, { progressed }: Job, run: Run) {
  const left = tasksOfExtent(project, extentOf(run));
  const blocked = left.filter((task) => project.taskStatus.isHeldUpByDrift(task)).length;
  const paces = PACES.read(project.files);
  const needed = (paces.reduce((sum, pace) => sum + pace, 0) / paces.length) * (left.length - blocked);
  return {
    done: run.done.length,
    blocked,
    total: run.done.length + left.length,
    /** The instants between which it should end. Null until some Run has finished a Task. */
    ends:
      needed > 0 ? { soonest: progressed + needed * SOONEST, latest: progressed + needed * LATEST } : null,
  };
}
