import { isPresent } from "../store/presence.ts";
import type { Job } from "./job.ts";
import { getElapsedMs } from "./monotonic-time.ts";
import { getBootId, getProcessLiveness, processSpace, type Liveness, type Processes } from "./processes.ts";

// These timeouts apply only to a job that has no process to observe, such as one in an editor's chat.
const START_TIMEOUT_MS = 30_000;
const PROGRESS_TIMEOUT_MS = 2 * 60 * 60_000;

function getLiveness(root: string, processes: Processes | null): Liveness {
  if (!processes) return "unknown";
  const { space, ids, boot, lock } = processes;
  const isLocked = lock === undefined ? undefined : isPresent(root, "supervisors", lock);
  if (isLocked) return "alive";
  // File locks may not reach another kernel, such as a virtual machine's.
  if (space !== processSpace()) return isLocked === false && boot === getBootId() ? "dead" : "unknown";
  // An agent can outlive its supervisor.
  const results = ids.map((_, index) =>
    index === 0 && isLocked === false ? "dead" : getProcessLiveness(processes, index),
  );
  return results.includes("alive") ? "alive" : results.includes("unknown") ? "unknown" : "dead";
}

/** Why an active job has to be ended; undefined while its agent may still be working. */
export function causeOfDeath(root: string, { status, processes, timeoutStart }: Job): string | undefined {
  const liveness = getLiveness(root, processes);
  if (liveness !== "unknown") return liveness === "dead" ? "Its agent's process is gone." : undefined;
  const elapsedMs = getElapsedMs(timeoutStart) ?? 0;
  // The next job of a Run has its supervisor's ID, and waits until the agent before it has exited.
  if (status === "starting" && !processes)
    return elapsedMs > START_TIMEOUT_MS ? "Its agent was never started." : undefined;
  return elapsedMs > PROGRESS_TIMEOUT_MS ? "Its agent has finished nothing for two hours." : undefined;
}

/** Whether the job depends on a timeout whose start this boot's clock cannot measure from. */
export const needsTimeoutRestart = (root: string, { processes, timeoutStart }: Job): boolean =>
  getElapsedMs(timeoutStart) === undefined && getLiveness(root, processes) === "unknown";

/** The agent's process, if it has outlived the supervisor that would end it. An ID from a file is never signalled. */
export function orphanOf({ processes }: Job): number | undefined {
  if (processes?.space !== processSpace()) return undefined;
  const isOrphan = getProcessLiveness(processes, 0) === "dead" && getProcessLiveness(processes, 1) !== "dead";
  return isOrphan ? processes.ids[1] : undefined;
}
