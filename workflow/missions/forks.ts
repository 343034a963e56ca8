import type { Card } from "../cards/card.ts";
import type { Project } from "../project.ts";
import { classifyAssessments, computeShortHash, listCriterionHistories } from "./contract.ts";
import { getDefineProgress } from "./define.ts";
import { listForkedKnowledge, type KnowledgeHistory } from "./knowledge.ts";
import {
  getLinkHistories,
  getReadinessHistory,
  listForkedLinks,
  listForkedReadiness,
  listLinkedKnowledge,
} from "./linked.ts";
import type { Mission } from "./records.ts";
import type { Words } from "./report-words.ts";
import type { RecordHistory } from "./supersession.ts";

type ForkKind = "criterion" | "assessment" | "readiness" | "step" | "link" | "knowledge";
type ForkableRecord = { [Kind in ForkKind]: Card<Kind> }[ForkKind];

/** Records of one subject that differ, none of which supersedes the others. */
export interface Fork {
  /** The criterion's or statement's ID, the step's name, the link's target, or `readiness`. */
  readonly subject: string;
  readonly title: string;
  readonly heads: readonly ForkableRecord[];
  readonly history: RecordHistory<ForkableRecord>;
}

const isForked = ({ heads }: Fork): boolean => heads.length > 0;

export const listKnowledgeForks = (histories: Iterable<readonly [string, KnowledgeHistory]>): Fork[] =>
  [...histories]
    .map(([subject, history]) => ({
      subject,
      title: history.records[0]!.title,
      heads: listForkedKnowledge(history),
      history,
    }))
    .filter(isForked);

export function listReadinessForks(project: Project, mission: Mission): Fork[] {
  const history = getReadinessHistory(project, mission);
  return [{ subject: "readiness", title: "", heads: listForkedReadiness(history), history }].filter(isForked);
}

export function listStepForks(project: Project, mission: Mission): Fork[] {
  const { fork } = getDefineProgress(project, mission);
  return fork ? [{ subject: fork.step, title: fork.step.replace("_", " "), ...fork }] : [];
}

function listCriterionForks(project: Project, mission: Mission): Fork[] {
  return listCriterionHistories(project, mission).flatMap((history) => {
    const { id: subject, criterion, revisions, assessments, forkedRevisions } = history;
    if (!criterion) return [];
    const { forked } = classifyAssessments(project, mission, history);
    return [
      { subject, title: "", heads: forkedRevisions, history: revisions },
      { subject, title: criterion.title, heads: forked, history: assessments },
    ].filter(isForked);
  });
}

const listLinkForks = (project: Project, mission: Mission): Fork[] =>
  [...getLinkHistories(project, mission, "capability")]
    .map(([subject, history]) => ({
      subject,
      title: subject,
      heads: listForkedLinks(history),
      history,
    }))
    .filter(isForked);

/** The forks among the Mission's records and its linked Knowledge. */
export const listForks = (project: Project, mission: Mission): Fork[] => [
  ...listCriterionForks(project, mission),
  ...listReadinessForks(project, mission),
  ...listStepForks(project, mission),
  ...listLinkForks(project, mission),
  ...listKnowledgeForks(listLinkedKnowledge(project, mission)),
];

const joinDetails = (details: readonly (string | null)[]): string => details.filter(Boolean).join("; ");

/** What distinguishes `record` from the other heads of its fork. */
function describeRecord(project: Project, record: ForkableRecord): [state: keyof Words | null, text: string] {
  switch (record.kind) {
    case "criterion": {
      const { removed, optional, refs } = record.fields;
      return [removed ? "removed" : optional ? "optional" : "required", joinDetails([record.title, ...refs])];
    }
    case "assessment": {
      const { result, verifier, note, evidence } = record.fields;
      const evidenceTitles = evidence.map((id) => project.deck("evidence").get(id)?.title ?? id);
      return [result, joinDetails([verifier, note, ...evidenceTitles])];
    }
    case "readiness":
      return [record.fields.status, joinDetails([record.fields.blocker, ...record.fields.gaps])];
    case "step": {
      const values = Object.entries(record.fields.output).flatMap(([key, value]) =>
        key === "references" ? [] : value,
      );
      return [
        null,
        joinDetails(values.map((value) => (typeof value === "string" ? value : JSON.stringify(value)))),
      ];
    }
    case "link": {
      const { target, hash } = record.fields;
      const capability = project.capabilities.capabilities.find(({ id }) => id === target);
      return [capability ? (capability.hash === hash ? "observed" : "changed") : "missing", hash ?? ""];
    }
    case "knowledge":
      return [null, joinDetails([record.title, ...record.fields.sources])];
  }
}

export function toForkView(project: Project, { subject, title, heads }: Fork) {
  const records = heads.map((record) => {
    const [state, text] = describeRecord(project, record);
    return { id: record.id, path: record.path, state, text };
  });
  /** `version` is for `expectedVersion`. */
  return { kind: heads[0]!.kind, subject, title, records, version: computeShortHash(records) };
}

export type ForkView = ReturnType<typeof toForkView>;
