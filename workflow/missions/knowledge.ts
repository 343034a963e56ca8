import type { Card } from "../cards/card.ts";
import type { Project } from "../project.ts";
import { lineOf } from "./records.ts";
import { buildHistories, listForkedHeads, type RecordHistory } from "./supersession.ts";

export type KnowledgeHistory = RecordHistory<Card<"knowledge">>;

const historiesByProject = new WeakMap<Project, Map<string, KnowledgeHistory>>();

/** By the ID of each statement's first revision. */
export function knowledgeById(project: Project): ReadonlyMap<string, KnowledgeHistory> {
  if (!historiesByProject.has(project))
    historiesByProject.set(project, buildHistories(project.deck("knowledge").cards, lineOf));
  return historiesByProject.get(project)!;
}

export const listForkedKnowledge = ({ heads }: KnowledgeHistory) =>
  listForkedHeads(heads, ({ title, fields }) => [title, fields.sources]);

/** The current revision, under the ID of the first. */
export function knowledgeView(history: KnowledgeHistory) {
  const head = history.heads[0]!;
  return {
    id: lineOf(head),
    statement: head.title,
    sources: head.fields.sources,
    revision: history.records.length,
    path: head.path,
    /** `statement` is then only one of the competing revisions. */
    forked: listForkedKnowledge(history).length > 0,
  };
}
