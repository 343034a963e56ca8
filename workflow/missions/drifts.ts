import { OverlapIndex } from "../../compiler/overlap.ts";
import { isSameId, type Drift } from "../cards/card.ts";
import type { Project } from "../project.ts";
import { criteriaOf } from "./contract.ts";
import type { Mission } from "./records.ts";

/** The Drifts that overlap what its criteria cite, or that came up in building one of these Proposals. */
export function driftsOf(project: Project, mission: Mission, designs: readonly { id: string }[]): Drift[] {
  const { cards } = project.deck("drift");
  if (cards.length === 0) return [];
  const index = new OverlapIndex<Drift>(() => project.model);
  for (const drift of cards) index.add(drift, drift.fields.refs);
  const cited = new Set(index.overlapping(criteriaOf(project, mission).flatMap(({ fields }) => fields.refs)));
  const isOfDesign = (task: string): boolean =>
    designs.some(({ id }) => isSameId(project.deck("task").get(task)?.fields.proposal ?? null, id));
  return cards.filter((drift) => cited.has(drift) || drift.fields.origin.some(isOfDesign));
}
