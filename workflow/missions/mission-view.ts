import { idKey, type BrokenCard } from "../cards/card.ts";
import { cardView } from "../cards/find-card.ts";
import type { Project } from "../project.ts";
import { brokenOf } from "../views/card-views.ts";
import { contractHistory } from "./contract.ts";
import { criterionViews } from "./criterion-views.ts";
import { defineView } from "./define.ts";
import { driftsOf } from "./drifts.ts";
import { evidenceViews } from "./evidence.ts";
import { executionViews, proposalsOf } from "./executions.ts";
import { listForks, toForkView } from "./forks.ts";
import { getLinkHistories, linkedTo, readinessView } from "./linked.ts";
import { outcomeOf } from "./outcome.ts";
import { listBrokenRecords, RECORD_KINDS, type Mission } from "./records.ts";

function judge(project: Project, mission: Mission) {
  const evidence = evidenceViews(project, mission);
  const criteria = criterionViews(project, mission, evidence);
  const broken = listBrokenRecords(project, mission);
  const forks = listForks(project, mission);
  const outcome = outcomeOf(criteria);
  const { status, perspective, source, activity, created } = mission.fields;
  const head = {
    id: mission.id,
    objective: mission.title,
    path: mission.path,
    status,
    perspective,
    perspectiveSource: source,
    activity,
    created,
    // A card that cannot be read may be the criterion or the assessment that says otherwise.
    outcome: outcome === "verified" && broken.length + forks.length > 0 ? "pending" : outcome,
    forkCount: forks.length,
  } as const;
  return { head, criteria, evidence, broken, forks };
}

/** Any unreadable Knowledge card may be a revision of a linked statement. */
function listBrokenLinkTargets(project: Project, mission: Mission): BrokenCard[] {
  const proposalIds = new Set([...getLinkHistories(project, mission, "proposal").keys()].map(idKey));
  return [
    ...(getLinkHistories(project, mission, "knowledge").size > 0 ? brokenOf(project, "knowledge") : []),
    ...(proposalIds.size > 0 ? brokenOf(project, "proposal") : []).filter(({ id }) =>
      proposalIds.has(idKey(id ?? "")),
    ),
  ];
}

/** The unreadable cards of all Missions, `mission.md` included. */
export const listBrokenMissionCards = (project: Project): BrokenCard[] =>
  brokenOf(project, "mission", ...RECORD_KINDS);

export function missionSummary(project: Project, mission: Mission) {
  const { head, criteria } = judge(project, mission);
  const required = criteria.filter(({ optional }) => !optional);
  return { ...head, required: required.length, met: required.filter(({ state }) => state === "met").length };
}

/** All that is recorded of a Mission, with what is computed from it. */
export function missionView(project: Project, mission: Mission) {
  const { head, criteria, evidence, broken, forks } = judge(project, mission);
  const linked = linkedTo(project, mission);
  const history = contractHistory(project, mission);
  return {
    ...head,
    context: project.bodyOf(mission),
    contract: { revision: history.length, history },
    criteria,
    /** Open ones. They do not change the Outcome, but cast doubt on it. */
    drifts: driftsOf(project, mission, proposalsOf(project, mission))
      .filter(({ fields }) => fields.status === "open")
      .map((drift) => ({ ...cardView(project, drift), critical: drift.fields.critical })),
    executions: executionViews(project, mission),
    evidence,
    readiness: readinessView(project, mission, linked),
    ...linked,
    define: defineView(project, mission),
    forks: forks.map((fork) => toForkView(project, fork)),
    broken: [...broken, ...listBrokenLinkTargets(project, mission)],
  };
}

export type MissionView = ReturnType<typeof missionView>;
