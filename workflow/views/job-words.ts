import type { Job } from "../jobs/job.ts";

interface Progress {
  readonly done: number;
  readonly blocked: number;
  readonly total: number;
  readonly ends: { readonly soonest: number; readonly latest: number } | null;
}

function minutesTo(instant: number, now: number): number {
  const minutes = Math.max(1, Math.round((instant - now) / 60_000));
  return minutes > 10 ? Math.round(minutes / 5) * 5 : minutes;
}

function timeLeft({ done, blocked, total, ends }: Progress, now: number): string | false {
  if (done + blocked === total) return "Finishing";
  if (!ends) return false;
  if (now > ends.latest) return "Taking longer than expected";
  return `~${[...new Set([minutesTo(ends.soonest, now), minutesTo(ends.latest, now)])].join("–")} min left`;
}

const STATUSES = {
  starting: "Starting",
  working: "Working",
  done: "Done",
  ended: "Ended",
  stopped: "Stopped",
  failed: "Failed",
};
const WAITS = { permission: "Needs your permission", reply: "Waits for your reply" };

/** How a job is getting on, as the panel and the command line say it. */
export function jobWords(
  { status, waitsFor, progress }: Pick<Job, "status" | "waitsFor"> & { readonly progress: Progress | null },
  now: number,
): { status: string; details: string[] } {
  const details = progress && [
    `${progress.done} of ${progress.total} done`,
    progress.blocked > 0 && `${progress.blocked} blocked`,
    status === "working" && timeLeft(progress, now),
  ];
  return {
    status: waitsFor === null ? STATUSES[status] : WAITS[waitsFor],
    details: details?.filter((detail) => detail !== false) ?? [],
  };
}

/** What its agent says is kept, for a panel to show. */
export const hasConversation = ({ view }: { readonly view: string | null }): boolean =>
  view === "conversation" || view === "output";
