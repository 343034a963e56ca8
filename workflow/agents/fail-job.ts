import { jobEnd } from "../operations/jobs.ts";
import { perform, type ProjectOptions } from "../perform.ts";
import { Refusal } from "../refusal.ts";

/** Writes what went wrong on the job, where every panel shows it, and gives that message. */
export async function failJob(id: string, error: unknown, options: ProjectOptions): Promise<string> {
  const message = `${(error as Error).message} ${error instanceof Refusal ? (error.hint ?? "") : ""}`.trim();
  await perform(jobEnd, { id, status: "failed", message }, options).catch(() => undefined);
  return message;
}
