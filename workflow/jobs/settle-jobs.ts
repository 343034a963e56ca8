import * as z from "zod/mini";
import { Changes } from "../changes.ts";
import { runAutopilot } from "../drifts/autopilot.ts";
import { defineOperation, succeed } from "../operation.ts";
import { describeDeath, editJob, endJob } from "./job-changes.ts";
import { isActive } from "./job.ts";
import { causeOfDeath, needsTimeoutRestart } from "./liveness.ts";
import { getMonotonicTime } from "./monotonic-time.ts";

/** Ends the jobs whose agent died, and lets autopilot decide what the others filed. Usually it writes nothing. */
export const settleJobs = defineOperation({
  input: () => z.strictObject({}),
  run(context) {
    const changes = new Changes(context);
    const { root } = context.project.files;
    const active = context.project.jobs.filter(isActive);
    for (const job of active) {
      const cause = causeOfDeath(root, job);
      if (cause) endJob(changes, job, "failed", describeDeath(job, cause));
      else if (needsTimeoutRestart(root, job)) editJob(changes, job, { timeoutStart: getMonotonicTime() });
    }
    if (active[0]) runAutopilot(changes, active[0]);
    return succeed({}, changes.writes);
  },
});
