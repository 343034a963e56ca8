import type { Drift, Task } from "../cards/card.ts";
import type { Project } from "../project.ts";
import type { Job } from "./job.ts";

// Short numbers only increase within a working copy, so they order cards and jobs without a clock.

const getShortNumber = (project: Project, card: Task | Drift): number =>
  Number(project.numbering.of(card)?.slice(1) ?? 0);

export function getLastNumbers(project: Project): NonNullable<Job["lastNumbers"]> {
  const getLast = (cards: readonly (Task | Drift)[]): number =>
    cards.reduce((last, card) => Math.max(last, getShortNumber(project, card)), 0);
  return { task: getLast(project.deck("task").cards), drift: getLast(project.deck("drift").cards) };
}

/** Whether `card` reached this working copy after `job` was created. */
export const isAddedSince = (project: Project, card: Task | Drift, { lastNumbers }: Job): boolean =>
  lastNumbers !== null && getShortNumber(project, card) > lastNumbers[card.kind];
