import { useEffect, useState } from "preact/hooks";
import { hasConversation, jobWords } from "../../../workflow/views/job-words.ts";
import type { Result } from "../../protocol.ts";
import { useAction } from "../hooks.ts";
import { Badge, Notice, Prose } from "../parts.tsx";
import { useRoute } from "../route.ts";
import { tellEditor } from "../transport.ts";

export type Job = Result<"jobList">["jobs"][number];

const TICK_MS = 10_000;
const TONES = {
  starting: "plain",
  working: "accent",
  done: "changed",
  ended: "warning",
  stopped: "plain",
  failed: "removed",
};

function JobRow({ job, pending }: { job: Job; pending: number }) {
  const { id, title, view, model, message, progress, waitsFor, instruction } = job;
  const [route, go] = useRoute();
  const { run, error, isBusy } = useAction();
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    if (waitsFor === "permission" && route.job === undefined) go({ job: id });
  }, [waitsFor]);
  const { status, details } = jobWords(job, Date.now());
  return (
    <div class={`job ${job.status}`}>
      <div class="row">
        <Badge tone={waitsFor ? "warning" : TONES[job.status]}>
          {job.isActive && !waitsFor && <span class="dot" />}
          {status}
        </Badge>
        <b title={title}>{title}</b>
        {progress && <progress aria-label="Tasks done" max={progress.total} value={progress.done} />}
        <small>
          {[...details, model, job.isActive && view === "chat" && "in the chat"].filter(Boolean).join(" · ")}
        </small>
        <fieldset class="actions" disabled={isBusy}>
          {!job.isActive && pending > 0 && route.tab !== "board" && (
            <button class="quiet accent" onClick={() => go({ tab: "board" })}>
              Review
            </button>
          )}
          {instruction !== null && (
            <button class="quiet" onClick={() => void navigator.clipboard.writeText(instruction)}>
              Copy the instruction
            </button>
          )}
          {hasConversation(job) && (
            <button
              class="quiet"
              aria-pressed={route.job === id}
              onClick={() => go({ job: route.job === id ? undefined : id })}
            >
              {view === "output" ? "Output" : "Conversation"}
            </button>
          )}
          {job.isActive && view === "terminal" && tellEditor && (
            <button class="quiet" onClick={() => tellEditor?.({ kind: "show-terminal", job: id })}>
              Terminal
            </button>
          )}
          {job.isActive && view === "terminal" && !tellEditor && <small>in your terminal</small>}
          <button class="quiet" onClick={() => run(job.isActive ? "jobStop" : "jobDismiss", { id })}>
            {job.isActive ? "Stop" : "Close"}
          </button>
        </fieldset>
      </div>
      <Prose text={message} />
      <Notice error={error} />
    </div>
  );
}

/** A job that has ended is shown until it is closed, or another is launched. `pending` is how many cards wait for a decision. */
export function JobStrip({ jobs, pending }: { jobs: readonly Job[]; pending: number }) {
  const shown = jobs.filter((job) => !job.isPutAway);
  return shown.length === 0 ? null : (
    <section class="jobs" aria-label="Jobs" aria-live="polite">
      {shown.map((job) => (
        <JobRow key={job.id} job={job} pending={pending} />
      ))}
    </section>
  );
}
