import type { ResultOf } from "../../workflow/operation.ts";
import type { jobList } from "../../workflow/operations/index.ts";
import { jobWords } from "../../workflow/views/job-words.ts";
import { lines } from "../markdown.ts";
import { annotated } from "./cards.ts";

export function jobLine(job: ResultOf<typeof jobList>["jobs"][number]): string {
  const { status, details } = jobWords(job, Date.now());
  return lines(annotated(`${job.id} ${job.title}`, status, ...details, job.model), job.message);
}
