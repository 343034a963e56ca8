import * as z from "zod/mini";
import { idKey, type Task } from "../cards/card.ts";
import { Changes } from "../changes.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { LOCAL } from "../store/local-folder.ts";
import { heldBy, moveTask } from "../tasks/claims.ts";
import { describeDeath, endJob } from "./job-changes.ts";
import { createJobSchema, isActive, JOBS } from "./job.ts";

// `git clean -fdx` deletes a job's record and its claims, and leaves its Tasks in Doing. The process that watches
// the job remembers the Tasks that others had in Doing. It cannot remember the job's own, because a claim may be
// made and deleted between two polls.

const LOST_RECORD_MESSAGE = `Its record in \`${LOCAL}\` was deleted or damaged, for example by \`git clean\`.`;

const listDoingTasks = (project: Project): Task[] =>
  project.deck("task").cards.filter(({ fields }) => fields.column === "doing");

function describeOtherTasks(project: Project, jobId: string) {
  const ownTasks = new Set(heldBy(project, jobId));
  return {
    otherIds: listDoingTasks(project).flatMap((task) => (ownTasks.has(task) ? [] : idKey(task.id))),
    hasClaimsFile: project.textOf(`${LOCAL}/claims.json`) !== undefined,
  };
}

/** For `watchJob`. `job` is null if there is no record. `tasks` is for an active Run, after a write since `generation`. */
export const jobPoll = defineOperation({
  input: () => z.strictObject({ id: z.string(), generation: z.optional(z.number()) }),
  run({ project }, input) {
    const { generation } = project.files;
    const job = project.jobs.find(({ id }) => id === input.id) ?? null;
    const isChanged = job?.run && isActive(job) && generation !== input.generation;
    return succeed({ job, generation, tasks: isChanged ? describeOtherTasks(project, job.id) : null });
  },
});

/** For `watchJob`. Records an active job whose record is missing as failed, and returns its Tasks to To do. */
export const jobRestore = defineOperation({
  input: () => z.strictObject({ job: createJobSchema(), otherTaskIds: z.optional(z.array(z.string())) }),
  writes: always,
  run(context, { job, otherTaskIds }) {
    const { project } = context;
    const existing = project.jobs.find(({ id }) => id === job.id);
    if (existing) return succeed({ job: existing });
    const changes = new Changes(context);
    changes.update(JOBS, (jobs) => [job, ...jobs]);
    if (otherTaskIds) {
      const otherIds = new Set(otherTaskIds);
      for (const task of listDoingTasks(project))
        if (!otherIds.has(idKey(task.id)) && project.taskStatus.holderOf(task) === null)
          moveTask(changes, task, "todo", null);
    }
    return succeed(
      { job: endJob(changes, job, "failed", describeDeath(job, LOST_RECORD_MESSAGE)) },
      changes.writes,
    );
  },
});
