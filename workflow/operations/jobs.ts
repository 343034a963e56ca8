import * as z from "zod/mini";
import { Changes } from "../changes.ts";
import { runAutopilot } from "../drifts/autopilot.ts";
import { flag, optionalText, prose } from "../input-fields.ts";
import { instructionFor } from "../jobs/instruction.ts";
import { editJob, endJob } from "../jobs/job-changes.ts";
import { ENDINGS, findJob, isActive, jobOfCaller, VIEWS, type Ending, type Job } from "../jobs/job.ts";
import { orphanOf } from "../jobs/liveness.ts";
import { getMonotonicTime } from "../jobs/monotonic-time.ts";
import { processes } from "../jobs/processes.ts";
import { progressOf } from "../jobs/run-progress.ts";
import { settleJobs } from "../jobs/settle-jobs.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import { refuse } from "../refusal.ts";

function jobView({ project }: Context, job: Job) {
  const { id, kind, title, status, view, waitsFor, model, message, request, isPutAway, created, run } = job;
  return {
    id,
    kind,
    title,
    status,
    isActive: isActive(job),
    view,
    waitsFor,
    model,
    message,
    request,
    /** While an agent in a chat may still have to be given it. */
    instruction: view === "chat" && isActive(job) ? instructionFor(project, job) : null,
    isPutAway,
    created: new Date(created).toISOString(),
    progress: run && !isPutAway ? progressOf(project, job, run) : null,
  };
}

const shownJobs = ({ project }: Context): Job[] => project.jobs.filter(({ isDismissed }) => !isDismissed);

export const jobList = defineOperation({
  input: () => z.strictObject({}),
  first: settleJobs,
  run: (context) => succeed({ jobs: shownJobs(context).map((job) => jobView(context, job)) }),
});

function end(context: Context, job: Job, status: Ending, message: string) {
  const changes = new Changes(context);
  if (isActive(job)) runAutopilot(changes, job);
  return succeed(jobView(context, endJob(changes, job, status, message)), changes.writes);
}

export const jobDone = defineOperation({
  input: () => z.strictObject({ id: optionalText(), summary: z._default(prose(), ""), failed: flag() }),
  writes: always,
  run(context, { id, summary, failed }) {
    const job = id === undefined ? jobOfCaller(context) : findJob(context, id);
    return end(context, job ?? refuse("invalid-input", "Name the job."), failed ? "failed" : "done", summary);
  },
});

export const jobStop = defineOperation({
  input: () => z.strictObject({ id: optionalText() }),
  writes: always,
  run(context, { id }) {
    const active = context.project.jobs.filter(isActive);
    const job = id === undefined ? (active.length === 1 ? active[0] : undefined) : findJob(context, id);
    if (!job && active.length === 0) refuse("unknown-job", "No agent is at work.");
    if (!job) refuse("invalid-input", "Several agents are at work.", "Name one from `trama job list`.");
    const orphan = orphanOf(job);
    return end(
      context,
      job,
      "stopped",
      orphan ? `What launched its agent is gone, so end that yourself: it is process ${orphan}.` : "",
    );
  },
});

export const jobDismiss = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  writes: always,
  run(context, { id }) {
    const job = findJob(context, id);
    if (isActive(job)) refuse("job-active", "Its agent is still at work.", "Stop it first.");
    const changes = new Changes(context);
    editJob(changes, job, { isDismissed: true });
    return succeed({ id }, changes.writes);
  },
});

/** For `supervise`. Of any number that try, one gets the job, so an editor that revives a terminal repeats nothing. */
export const jobTake = defineOperation({
  input: () => z.strictObject({ id: z.string(), view: z.enum(VIEWS), processes: z.nullable(processes()) }),
  writes: always,
  run(context, { id, ...taken }) {
    const job = findJob(context, id);
    if (job.status !== "starting") refuse("job-taken", `Job \`${id}\` has been started before.`);
    const changes = new Changes(context);
    editJob(changes, job, {
      ...taken,
      status: "working",
      progressed: context.now,
      timeoutStart: getMonotonicTime(),
    });
    return succeed({ ...job, instruction: instructionFor(context.project, job) }, changes.writes);
  },
});

/** For `supervise`. Null once the job has been dismissed. */
export const jobPeek = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run: (context, { id }) => succeed({ job: shownJobs(context).find((job) => job.id === id) ?? null }),
});

/** For `createChatRunWatcher`. */
export const activeChatRuns = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project }) =>
    succeed({ jobs: project.jobs.filter((job) => job.run && job.view === "chat" && isActive(job)) }),
});

/** The jobs in a chat whose Run goes on with a job that nobody has taken yet. */
export const jobsDueInChat = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project: { jobs } }) =>
    succeed({
      jobs: jobs.filter(
        ({ view, next }) =>
          view === "chat" && jobs.some(({ id, status }) => id === next && status === "starting"),
      ),
    }),
});

/** For `supervise`, and for an editor that has something to say of a launch. */
export const jobUpdate = defineOperation({
  input: () =>
    z.strictObject({
      id: z.string(),
      processes: z.optional(processes()),
      message: optionalText(),
      waitsFor: z.optional(z.nullable(z.enum(["permission", "reply"]))),
    }),
  writes: always,
  run(context, { id, ...edit }) {
    const changes = new Changes(context);
    const job = context.project.jobs.find((other) => other.id === id && isActive(other));
    if (job) editJob(changes, job, edit);
    return succeed({}, changes.writes);
  },
});

/** For `supervise` and `launch`. A job that has ended already stays as it is. */
export const jobEnd = defineOperation({
  input: () => z.strictObject({ id: z.string(), status: z.enum(ENDINGS), message: z.string() }),
  writes: always,
  run: (context, { id, status, message }) => end(context, findJob(context, id), status, message),
});
