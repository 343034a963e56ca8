import { idKey, type Card } from "../cards/card.ts";
import { cardView } from "../cards/find-card.ts";
import type { Project } from "../project.ts";
import { computeShortHash, criteriaOf } from "./contract.ts";
import { proposalsOf } from "./executions.ts";
import { knowledgeById, knowledgeView, type KnowledgeHistory } from "./knowledge.ts";
import { recordsOf, type Mission } from "./records.ts";
import { buildHistories, buildHistory, listForkedHeads, type RecordHistory } from "./supersession.ts";
import type { LINK_TYPES } from "./words.ts";

/** By target. */
export const getLinkHistories = (project: Project, mission: Mission, type: (typeof LINK_TYPES)[number]) =>
  buildHistories(
    recordsOf(project, mission, "link").filter(({ fields }) => fields.type === type),
    ({ fields }) => fields.target,
  );

export const listLinkedKnowledge = (project: Project, mission: Mission): [string, KnowledgeHistory][] =>
  [...getLinkHistories(project, mission, "knowledge").keys()].flatMap((target) => {
    const history = knowledgeById(project).get(idKey(target));
    return history ? [[idKey(target), history]] : [];
  });

export const listForkedLinks = ({ heads }: RecordHistory<Card<"link">>) =>
  listForkedHeads(heads, ({ fields }) => fields.hash);

function capabilityView(project: Project, history: RecordHistory<Card<"link">>) {
  const { target, hash } = history.heads[0]!.fields;
  const { capabilities, unread } = project.capabilities;
  const now = capabilities.find(({ id }) => id === target);
  const place = `${target.replace(/^\w+:|#.*/g, "")}/`;
  const isHidden = unread.some(({ path }) => place.startsWith(`${path}/`));
  const state = now ? (now.hash === hash ? "observed" : "changed") : isHidden ? "unverified" : "missing";
  return {
    id: target,
    name: now?.name ?? null,
    state: listForkedLinks(history).length > 0 ? "forked" : state,
    hash: now?.hash ?? null,
  } as const;
}

/** Only what was linked belongs to a Mission. */
export function linkedTo(project: Project, mission: Mission) {
  return {
    knowledge: listLinkedKnowledge(project, mission).map(([, history]) => knowledgeView(history)),
    capabilities: [...getLinkHistories(project, mission, "capability").values()].map((history) =>
      capabilityView(project, history),
    ),
    proposals: proposalsOf(project, mission).map((proposal) => ({
      ...cardView(project, proposal),
      status: proposal.fields.status,
    })),
  };
}

/** What a judgement of readiness rests on: the objective, the contract and each linked item. */
export function readinessBasis(
  project: Project,
  mission: Mission,
  { knowledge, capabilities, proposals }: ReturnType<typeof linkedTo>,
): string {
  const criteria = criteriaOf(project, mission).map(({ id, title, fields }) => [
    id,
    title,
    fields.optional,
    fields.refs,
  ]);
  const items = [
    knowledge.map(({ id, statement, sources, revision }) => [id, statement, sources, revision]),
    capabilities.map(({ id, hash }) => [id, hash]),
    proposals.map(({ id, status }) => [id, status]),
  ];
  return computeShortHash([mission.title, criteria, items]);
}

export const getReadinessHistory = (project: Project, mission: Mission) =>
  buildHistory(recordsOf(project, mission, "readiness"));

export const listForkedReadiness = ({ heads }: RecordHistory<Card<"readiness">>) =>
  listForkedHeads(heads, ({ fields }) => [fields.status, fields.gaps, fields.blocker]);

export function readinessView(project: Project, mission: Mission, linked: ReturnType<typeof linkedTo>) {
  const history = getReadinessHistory(project, mission);
  const { records, heads } = history;
  const isForked = listForkedReadiness(history).length > 0;
  const current = isForked ? undefined : heads[0]?.fields;
  const basis = current && readinessBasis(project, mission, linked);
  const isStale = heads.every(({ fields }) => fields.basis !== basis);
  return {
    status: isForked ? "forked" : !current ? "not_assessed" : isStale ? "stale" : current.status,
    gaps: current?.gaps ?? [],
    blocker: current?.blocker ?? null,
    history: records.map(({ fields: { status, gaps, blocker, created } }) => ({
      status,
      gaps,
      blocker,
      created,
    })),
  } as const;
}
