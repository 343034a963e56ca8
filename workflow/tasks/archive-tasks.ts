import { count } from "../../compiler/wording.ts";
import { idKey, type Task } from "../cards/card.ts";
import type { CardFields } from "../cards/card-schemas.ts";
import type { Changes, NewCard } from "../changes.ts";

type ClearedTask = CardFields["history"]["cleared"][number];

export const MAX_SUMMARY_LENGTH = 280;
/** Keeps a generated History entry far below the size limit of a file. */
const MAX_TASKS_PER_ENTRY = 200;

const toClearedTask = ({ id, title, fields: { refs, finished } }: Task): ClearedTask => ({
  id,
  title,
  refs,
  finished,
});

/** Omits a null `finished`, so that an existing item is rewritten unchanged. */
const toStoredItem = ({ finished, ...item }: ClearedTask) =>
  finished === null ? item : { ...item, finished };

/** Copies each Task's title, references and date into the History entries that cite it. Returns the uncited Tasks. */
export function copyToCitingEntries(changes: Changes, tasks: readonly Task[]): Task[] {
  const tasksById = new Map(tasks.map((task) => [idKey(task.id), task]));
  const uncitedTasks = new Set(tasks);
  for (const entry of changes.context.project.deck("history").cards) {
    const { cleared } = entry.fields;
    const clearedIds = new Set(cleared.map(({ id }) => idKey(id)));
    const citedTasks = entry.fields.tasks.flatMap((id) => tasksById.get(idKey(id)) ?? []);
    for (const task of citedTasks) uncitedTasks.delete(task);
    const addedItems = citedTasks.filter(({ id }) => !clearedIds.has(idKey(id))).map(toClearedTask);
    if (addedItems.length > 0)
      changes.edit(entry, { cleared: [...cleared, ...addedItems].map(toStoredItem) });
  }
  return [...uncitedTasks];
}

function summarizeTitles(tasks: readonly Task[]): string {
  const summary = tasks.map(({ title }) => title).join("; ");
  if (summary.length <= MAX_SUMMARY_LENGTH) return summary;
  return `${summary.slice(0, MAX_SUMMARY_LENGTH - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

/** Records all of `tasks` in the History. Returns the entries created for those that no entry cites. */
export function archiveTasks(changes: Changes, tasks: readonly Task[]): NewCard[] {
  const batches = Map.groupBy(copyToCitingEntries(changes, tasks), (_, index) =>
    Math.floor(index / MAX_TASKS_PER_ENTRY),
  );
  return [...batches.values()].map((batch) => {
    const created = changes.createdAfter(changes.context.project.deck("history").cards);
    const fields = {
      created,
      updated: created,
      summary: summarizeTitles(batch),
      tasks: batch.map(({ id }) => id),
      cleared: batch.map((task) => toStoredItem(toClearedTask(task))),
    };
    return changes.create("history", `Cleared ${count(batch.length, "Task")}`, fields, "");
  });
}
