import { idKey, type Card } from "../cards/card.ts";
import { sha256 } from "../discovery/file-hashes.ts";
import type { Project } from "../project.ts";
import { getFormat1Objective } from "./format-1-objective.ts";
import { getMissionOfRecord, lineOf, recordsOf, type Mission } from "./records.ts";
import {
  buildHistories,
  buildHistory,
  getOriginalId,
  listForkedHeads,
  type RecordHistory,
} from "./supersession.ts";

export type Criterion = Card<"criterion">;
export type Assessment = Card<"assessment">;

/** A criterion's revisions and assessments, and which of them are in effect. */
export interface CriterionHistory {
  /** The ID of its first revision. */
  readonly id: string;
  /** A head that is not removed, and is required if any is. Undefined once the criterion is removed. */
  readonly criterion: Criterion | undefined;
  readonly revisions: RecordHistory<Criterion>;
  readonly assessments: RecordHistory<Assessment>;
  readonly forkedRevisions: readonly Criterion[];
}

const listActiveHeads = ({ heads }: RecordHistory<Criterion>): Criterion[] =>
  heads.filter(({ fields }) => !fields.removed);

function createRevisionMatcher(revisions: RecordHistory<Criterion>): (assessment: Assessment) => boolean {
  const revisionIds = new Set(revisions.heads.map(getOriginalId));
  return ({ fields }) => revisionIds.has(idKey(fields.revision));
}

/** In the order in which the criteria were added, the removed ones included. */
export function listCriterionHistories(project: Project, mission: Mission): CriterionHistory[] {
  const assessmentsByCriterion = Map.groupBy(recordsOf(project, mission, "assessment"), ({ fields }) =>
    idKey(fields.criterion),
  );
  return [...buildHistories(recordsOf(project, mission, "criterion"), lineOf)].map(([id, revisions]) => {
    const activeHeads = listActiveHeads(revisions);
    return {
      id,
      criterion: activeHeads.find(({ fields }) => !fields.optional) ?? activeHeads[0],
      revisions,
      assessments: buildHistory(assessmentsByCriterion.get(id) ?? [], createRevisionMatcher(revisions)),
      forkedRevisions: listForkedHeads(
        revisions.heads,
        ({ title, fields }) => fields.removed || [title, fields.optional, fields.refs],
      ),
    };
  });
}

export const getCriterionHistory = (project: Project, mission: Mission, revision: Criterion) =>
  listCriterionHistories(project, mission).find(({ id }) => id === lineOf(revision))!;

/** The current revision of each criterion that is not removed; all the heads of one that has several. */
export const criteriaOf = (project: Project, mission: Mission): Criterion[] =>
  [...buildHistories(recordsOf(project, mission, "criterion"), lineOf).values()].flatMap(listActiveHeads);

export const computeShortHash = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 16);

const hashObjective = (objective: string): string => computeShortHash(objective.normalize());

const hashCriterion = (project: Project, { title, fields: { optional, refs } }: Criterion): string =>
  computeShortHash([title, optional, refs.map((ref) => project.observer.element(ref))]);

/** `<hash of the criterion and the elements that it cites>-<hash of the objective>`. Edits by hand change it too. */
export const basisOf = (project: Project, criterion: Criterion): string =>
  `${hashCriterion(project, criterion)}-${hashObjective(getMissionOfRecord(project, criterion)!.title)}`;

/** Splits the heads of a criterion's assessments by whether they apply to it as it is now. */
export function classifyAssessments(project: Project, mission: Mission, history: CriterionHistory) {
  const isOfCurrentRevision = createRevisionMatcher(history.revisions);
  const activeHeads = history.assessments.heads.length > 0 ? listActiveHeads(history.revisions) : [];
  const criterionHashes = new Set(activeHeads.map((head) => hashCriterion(project, head)));
  function getLapseReason(assessment: Assessment): "objective" | "criterion" | null {
    const [criterionHash = "", storedObjectiveHash] = (assessment.fields.basis ?? "").split("-");
    if (!isOfCurrentRevision(assessment) || !criterionHashes.has(criterionHash)) return "criterion";
    const objectiveHash = storedObjectiveHash ?? hashObjective(getFormat1Objective(project, mission) ?? "");
    return objectiveHash === hashObjective(mission.title) ? null : "objective";
  }
  const { heads } = history.assessments;
  const lapseReasons = heads.map(getLapseReason);
  const current = heads.filter((_, index) => lapseReasons[index] === null);
  // A lapsed `not_met` that is still a head was made on another branch: the current assessor never saw it.
  const relevant = heads.filter(
    ({ fields }, index) => lapseReasons[index] === null || fields.result === "not_met",
  );
  return {
    current,
    forked:
      current.length > 0 && history.forkedRevisions.length === 0
        ? listForkedHeads(relevant, ({ fields }) => fields.result)
        : [],
    lapseReason: current.length === 0 ? (lapseReasons[0] ?? null) : null,
  };
}

/** The assessment in effect. Of several, a `not_met`, and preferably one that `verify` cannot overturn. */
export function verdictOn(project: Project, mission: Mission, criterion: Criterion) {
  const history = getCriterionHistory(project, mission, criterion);
  const { current, forked } = classifyAssessments(project, mission, history);
  const verdicts = (forked.length > 0 ? forked : current).map(({ fields }) => fields);
  const failures = verdicts.filter(({ result }) => result === "not_met");
  return failures.find(({ verifier }) => verifier !== "mechanism:verify") ?? failures[0] ?? verdicts[0];
}

/** Changes with all that a decision on the criterion depends on: its basis, revisions and assessments. */
export const getCriterionVersion = (
  project: Project,
  { criterion, revisions, assessments }: CriterionHistory,
): string =>
  computeShortHash([
    criterion && basisOf(project, criterion),
    revisions.heads.map(({ id }) => id),
    assessments.heads.map(({ id }) => id),
  ]);

/** Each card is one revision of the Success Contract. */
export const contractHistory = (project: Project, mission: Mission) =>
  buildHistory(recordsOf(project, mission, "criterion")).records.map((card, index) => ({
    revision: index + 1,
    change: card.fields.removed ? "removed" : card.fields.revises === null ? "added" : "changed",
    criterion: lineOf(card),
    text: card.title,
    created: card.fields.created,
  }));
