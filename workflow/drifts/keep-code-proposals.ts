import { idKey, isUndecided, type Drift, type Proposal } from "../cards/card.ts";
import type { Project } from "../project.ts";

const indexes = new WeakMap<Project, Map<string, { proposal: Proposal }[]>>();

function createIndex(project: Project) {
  const entries = project
    .deck("proposal")
    .cards.filter(isUndecided)
    .flatMap((proposal) => proposal.fields.drifts.map((entry) => ({ ...entry, proposal })))
    .filter(({ decision }) => decision === "proposal");
  const index = Map.groupBy(entries, ({ drift }) => idKey(drift));
  indexes.set(project, index);
  return index;
}

/** The undecided Proposals that list `drift` with the decision to keep the code. */
export const listKeepCodeProposals = (project: Project, drift: Drift): Proposal[] =>
  (indexes.get(project) ?? createIndex(project)).get(idKey(drift.id))?.map(({ proposal }) => proposal) ?? [];
