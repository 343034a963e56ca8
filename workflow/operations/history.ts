import * as z from "zod/mini";
import { compareText } from "../../compiler/diagnostic.ts";
import { idKey } from "../cards/card.ts";
import { reworded } from "../cards/card-text.ts";
import { cardView, findCard, labelOf } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { line, prose, someTexts, texts } from "../input-fields.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { MAX_SUMMARY_LENGTH } from "../tasks/archive-tasks.ts";
import { brokenOf, historyTasks, historyView } from "../views/card-views.ts";

function doneTasks(project: Project, ids: readonly string[]): string[] {
  const tasks = ids.map((id) => findCard(project, "task", id));
  const unfinished = tasks.find(({ fields }) => fields.column !== "done");
  if (unfinished)
    refuse(
      "task-unfinished",
      `Task ${labelOf(project, unfinished)} is not done.`,
      "History tells only of finished work.",
    );
  return [...new Set(tasks.map(({ id }) => id))];
}

export const historyAdd = defineOperation({
  input: () =>
    z.strictObject({
      title: line(),
      summary: line(MAX_SUMMARY_LENGTH),
      tasks: someTexts(),
      body: z._default(prose(), ""),
    }),
  writes: always,
  run(context, { title, summary, tasks, body }) {
    const { project } = context;
    const changes = new Changes(context);
    const created = changes.createdAfter(project.deck("history").cards);
    const entry = changes.create(
      "history",
      title,
      { created, updated: created, summary, tasks: doneTasks(project, tasks) },
      body,
    );
    return succeed(cardView(project, entry), changes.writes);
  },
});

export const historyUpdate = defineOperation({
  input: () =>
    z.strictObject({
      id: z.string(),
      title: z.optional(line()),
      summary: z.optional(line(MAX_SUMMARY_LENGTH)),
      tasks: texts(),
      body: z.optional(prose()),
    }),
  writes: always,
  run(context, { id, title, summary, tasks, body }) {
    const { project, now } = context;
    const entry = findCard(project, "history", id);
    const citedIds = new Set(entry.fields.tasks.map(idKey));
    const added = doneTasks(project, tasks).filter((task) => !citedIds.has(idKey(task)));
    const changes = new Changes(context);
    changes.edit(entry, {
      updated: new Date(now).toISOString(),
      ...(summary !== undefined && { summary }),
      ...(added.length > 0 && { tasks: [...entry.fields.tasks, ...added] }),
    });
    changes.rewrite(entry, (text) => reworded(text, title, body));
    return succeed(cardView(project, { ...entry, title: title ?? entry.title }), changes.writes);
  },
});

export const historyList = defineOperation({
  input: () => z.strictObject({}),
  run({ project }) {
    const entries = project.deck("history").cards.map((entry) => historyView(project, entry));
    entries.sort((a, b) => compareText(b.updated ?? b.created ?? "", a.updated ?? a.created ?? ""));
    return succeed({ entries, broken: brokenOf(project, "history") });
  },
});

export const historyShow = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run({ project }, { id }) {
    const entry = findCard(project, "history", id);
    return succeed({
      ...historyView(project, entry),
      body: project.bodyOf(entry),
      work: historyTasks(project, entry),
    });
  },
});
