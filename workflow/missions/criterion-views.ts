import { idKey } from "../cards/card.ts";
import type { Project } from "../project.ts";
import {
  classifyAssessments,
  getCriterionVersion,
  listCriterionHistories,
  type Assessment,
} from "./contract.ts";
import type { evidenceViews } from "./evidence.ts";
import type { CriterionState } from "./outcome.ts";
import type { Mission } from "./records.ts";

export function criterionViews(
  project: Project,
  mission: Mission,
  evidence: ReturnType<typeof evidenceViews>,
) {
  const validEvidenceIds = new Set(evidence.filter(({ holds }) => holds).map(({ id }) => idKey(id)));
  const hasValidEvidence = ({ fields }: Assessment): boolean =>
    fields.evidence.length > 0 && fields.evidence.every((id) => validEvidenceIds.has(idKey(id)));
  return listCriterionHistories(project, mission).flatMap((history) => {
    const { id, criterion, assessments, forkedRevisions } = history;
    if (!criterion) return [];
    const { current, forked, lapseReason } = classifyAssessments(project, mission, history);
    const isForked = forkedRevisions.length + forked.length > 0;
    const result = current[0]?.fields.result ?? "unassessed";
    const state: CriterionState = isForked
      ? "forked"
      : result === "met" && !current.every(hasValidEvidence)
        ? "evidence_changed"
        : result;
    const currentAssessments = new Set(current);
    const heads = new Set(assessments.heads);
    return {
      id,
      text: criterion.title,
      optional: criterion.fields.optional,
      refs: criterion.fields.refs,
      state,
      /** It was assessed, and it, an element that it cites or the objective has changed since. */
      lapsed: state === "unassessed" && lapseReason !== null,
      lapseReason: isForked ? null : lapseReason,
      /** For `expectedVersion`. */
      version: getCriterionVersion(project, history),
      /** Each comes after those that it supersedes. */
      assessments: assessments.records.map((assessment) => {
        const { result, verifier, evidence, note, created } = assessment.fields;
        const status = currentAssessments.has(assessment)
          ? "current"
          : heads.has(assessment)
            ? "lapsed"
            : "superseded";
        return { id: assessment.id, status, result, verifier, evidence, note, created } as const;
      }),
    };
  });
}
