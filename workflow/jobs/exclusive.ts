import type { Context } from "../operation.ts";
import { refuse } from "../refusal.ts";
import { isActive, jobOfCaller, type Job } from "./job.ts";
import { causeOfDeath } from "./liveness.ts";

/** The Run that keeps a second one, Clear, Resolve and Delete waiting. */
function exclusiveRun({ project }: Context): Job | undefined {
  const job = project.jobs.find(
    (other) => other.run && isActive(other) && !causeOfDeath(project.files.root, other),
  );
  return job && project.settings.submitWhileRunning === "disabled" ? job : undefined;
}

/** What a disabled button says. */
export const whyBusy = (context: Context): string | null =>
  exclusiveRun(context) ? "A Run is in progress. Wait until it ends, or stop it." : null;

export function expectNoRun(context: Context, action: string, allow: { itsAgent?: true } = {}): void {
  const job = exclusiveRun(context);
  if (!job || (allow.itsAgent && jobOfCaller(context) === job)) return;
  refuse(
    "run-in-progress",
    `A Run is in progress, so you cannot ${action} now.`,
    `Wait, stop it with \`trama job stop ${job.id}\`, or set \`submitWhileRunning\` to \`enabled\`.`,
  );
}

/** An agent in a chat cannot be killed, so this is also how Stop reaches it. */
export function expectJobGoesOn(context: Context): void {
  const job = jobOfCaller(context);
  if (job && !isActive(job))
    refuse(
      "job-ended",
      job.status === "stopped" ? "The developer has stopped this job." : "This job has ended.",
      "Take no more Tasks. Leave the code working, and say where you got to.",
    );
}
