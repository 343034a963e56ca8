import { setTimeout as sleep } from "node:timers/promises";
import { isActive, type Job } from "../jobs/job.ts";
import { jobPoll, jobRestore } from "../jobs/lost-job.ts";
import type { ResultOf } from "../operation.ts";
import { perform, type ProjectOptions } from "../perform.ts";
import { errorCode } from "../refusal.ts";

const POLL_INTERVAL_MS = 100;

export interface JobWatch {
  /** As last seen; null once it has been dismissed, or its project is gone. */
  readonly job: Job | null;
  refresh(): Promise<Job | null>;
  close(): void;
}

export const isOver = (job: Job | null): boolean => job === null || !isActive(job);

/** Polls a job's record, which other processes write. If it is deleted while the job is active, fails the job. */
export function watchJob(first: Job, options: ProjectOptions, onChange: (job: Job | null) => void): JobWatch {
  let job: Job | null = first;
  let generation: number | undefined;
  let tasks: ResultOf<typeof jobPoll>["tasks"] = null;
  let lastPoll: Promise<Job | null> = Promise.resolve(first);
  let pendingPollCount = 0;

  async function readJob(): Promise<Job | null> {
    const result = await perform(jobPoll, { id: first.id, generation }, options);
    ({ generation } = result);
    // The claims may be deleted before the job's record, and its own Tasks then look like others'.
    if (result.tasks && (result.tasks.hasClaimsFile || !tasks?.hasClaimsFile)) ({ tasks } = result);
    if (result.job) return result.job.isDismissed ? null : result.job;
    if (isOver(job)) return null;
    // Writing into `.trama/local` while `git clean` is still deleting it would make that command fail.
    await sleep(POLL_INTERVAL_MS);
    return (await perform(jobRestore, { job, otherTaskIds: tasks?.otherIds }, options)).job;
  }

  async function poll(): Promise<Job | null> {
    const previousStatus = job?.status;
    job = await readJob().catch((error: unknown) => (errorCode(error) === "no-project" ? null : job));
    pendingPollCount--;
    if (job?.status !== previousStatus) onChange(job);
    return job;
  }

  function refresh(): Promise<Job | null> {
    pendingPollCount++;
    return (lastPoll = lastPoll.then(poll));
  }

  void refresh();
  const timer = setInterval(() => pendingPollCount === 0 && void refresh(), POLL_INTERVAL_MS).unref();
  return {
    get job() {
      return job;
    },
    refresh,
    close: () => clearInterval(timer),
  };
}
