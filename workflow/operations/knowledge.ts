import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { cardView, findCard } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { line, statement } from "../input-fields.ts";
import { listKnowledgeForks, toForkView } from "../missions/forks.ts";
import { knowledgeById, knowledgeView, listForkedKnowledge } from "../missions/knowledge.ts";
import { assertNotForked, lineOf } from "../missions/records.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import type { Project } from "../project.ts";
import { brokenOf } from "../views/card-views.ts";

const sources = () => z.array(line(2000)).check(z.minLength(1));

const findKnowledgeHistory = (project: Project, id: string) =>
  knowledgeById(project).get(lineOf(findCard(project, "knowledge", id)))!;

function write(
  context: Context,
  text: string,
  fields: { revises?: string; sources: readonly string[]; supersedes: readonly string[] },
  revision: number,
) {
  const changes = new Changes(context);
  const created = changes.createdAfter(context.project.deck("knowledge").cards);
  const card = changes.create("knowledge", text, { ...fields, created }, "");
  return succeed(
    { ...cardView(context.project, card), id: fields.revises ?? card.id, revision },
    changes.writes,
  );
}

export const knowledgeAdd = defineOperation({
  input: () => z.strictObject({ text: statement(), sources: sources() }),
  writes: always,
  createsProject: "if there is none",
  run: (context, { text, sources }) => write(context, text, { sources, supersedes: [] }, 1),
});

export const knowledgeRevise = defineOperation({
  input: () =>
    z.strictObject({ id: z.string(), text: z.optional(statement()), sources: z.optional(sources()) }),
  writes: always,
  run(context, input) {
    const history = findKnowledgeHistory(context.project, input.id);
    const old = knowledgeView(history);
    assertNotForked(`Knowledge ${code(old.id)}`, listForkedKnowledge(history));
    return write(
      context,
      input.text ?? old.statement,
      { revises: old.id, sources: input.sources ?? old.sources, supersedes: history.nextSupersedes },
      old.revision + 1,
    );
  },
});

export const knowledgeList = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project }) =>
    succeed({
      knowledge: [...knowledgeById(project).values()].map(knowledgeView),
      forks: listKnowledgeForks(knowledgeById(project)).map((fork) => toForkView(project, fork)),
      broken: brokenOf(project, "knowledge"),
    }),
});

export const knowledgeShow = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run({ project }, { id }) {
    const history = findKnowledgeHistory(project, id);
    const view = knowledgeView(history);
    return succeed({
      ...view,
      revisions: history.records.map(({ title, fields: { sources, created } }, index) => ({
        revision: index + 1,
        statement: title,
        sources,
        created,
      })),
      forks: listKnowledgeForks([[view.id, history]]).map((fork) => toForkView(project, fork)),
      broken: brokenOf(project, "knowledge"),
    });
  },
});
