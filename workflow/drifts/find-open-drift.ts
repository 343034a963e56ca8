import type { Drift } from "../cards/card.ts";
import { findCard, labelOf } from "../cards/find-card.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";

export function findOpenDrift(project: Project, argument: string): Drift {
  const drift = findCard(project, "drift", argument);
  if (drift.fields.status === "open") return drift;
  return refuse(
    "wrong-status",
    `Drift ${labelOf(project, drift)} is already resolved.`,
    "If it is back, file a new one.",
  );
}
