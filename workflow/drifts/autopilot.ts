import type { Drift } from "../cards/card.ts";
import type { Changes } from "../changes.ts";
import { isAddedSince } from "../jobs/card-order.ts";
import type { Job } from "../jobs/job.ts";
import type { Project } from "../project.ts";
import { readDriftBody } from "./drift-body.ts";
import { listKeepCodeProposals } from "./keep-code-proposals.ts";
import { settleDrift } from "./settle-drift.ts";

/** Why autopilot may not choose the recommended fix for this Drift; nothing when it may. */
export function whyNotAutopilot(project: Project, drift: Drift): string | undefined {
  const mode = project.userSettings.driftAutoPilot;
  if (mode === "disabled") return "the setting `driftAutoPilot` is `disabled`";
  if (drift.fields.previous !== null) return "the same Drift has come back";
  if (drift.fields.reopened !== null) return "its fix Task was deleted";
  if (drift.ignoredFields) return "its card has a field that is ignored";
  if (listKeepCodeProposals(project, drift).length > 0) return "a Proposal to keep the code is undecided";
  if (drift.fields.critical && mode !== "yolo") return "it is critical";
  return readDriftBody(project.bodyOf(drift)).options.length === 0 ? "it has no fix options" : undefined;
}

export const BY_AUTOPILOT = { resolvedBy: "autopilot", decidedBy: "autopilot" };

/** Takes the recommended fix of each Drift that was filed since `job` was created, and that autopilot may decide. */
export function runAutopilot(changes: Changes, job: Job): void {
  const { project } = changes.context;
  if (project.userSettings.driftAutoPilot === "disabled") return;
  for (const drift of project.deck("drift").cards) {
    if (
      drift.fields.status === "open" &&
      isAddedSince(project, drift, job) &&
      !whyNotAutopilot(project, drift)
    )
      settleDrift(changes, drift, { decision: "fix-code" }, { record: BY_AUTOPILOT });
  }
}
