import { code } from "../../compiler/wording.ts";
import {
  idKey,
  isUndecided,
  type BrokenCard,
  type Card,
  type CardKind,
  type Drift,
  type Proposal,
  type Task,
} from "../cards/card.ts";
import { CARD_KINDS } from "../cards/card-kinds.ts";
import { cardView, labelOf } from "../cards/find-card.ts";
import type { Project } from "../project.ts";
import { Preview } from "../proposals/preview.ts";
import type { Waiting } from "../tasks/pick-tasks.ts";
import { MAX_LISTED_CAUSE_COUNT } from "../tasks/task-status.ts";

/** A card that another one names: by its own ID where it exists, since a field may drop a number's zeros. */
const idOf = (project: Project, kind: CardKind, id: string | null): string | null =>
  project.deck(kind).get(id)?.id ?? id;

/** @internal */
export const linkTo = (project: Project, card: Card) => ({ kind: card.kind, ...cardView(project, card) });

export function taskView(project: Project, task: Task, maxBlockerCount = MAX_LISTED_CAUSE_COUNT) {
  const { column, technical, refs, drift, proposal, created, finished, unchanged } = task.fields;
  const allBlockers = project.taskStatus.blockersOf(task, maxBlockerCount + 1);
  const blockers = allBlockers.slice(0, maxBlockerCount);
  return {
    id: task.id,
    number: project.numbering.of(task),
    title: task.title,
    path: task.path,
    column,
    technical,
    refs,
    drift: idOf(project, "drift", drift),
    proposal: idOf(project, "proposal", proposal),
    /** Who holds it. */
    agent: project.taskStatus.holderOf(task),
    blockedBy: blockers.map(({ id }) => id),
    blockers: blockers.map((blocker) => linkTo(project, blocker)),
    /** `blockedBy` and `blockers` are truncated; `taskShow` gives them in full. */
    hasMoreBlockers: allBlockers.length > blockers.length,
    /** The error in a card file that keeps this Task from agents. */
    cardError: project.taskStatus.findCardError(task) ?? null,
    created,
    finished,
    unchanged,
  };
}

export function driftView(project: Project, drift: Drift) {
  const { proposal, task, previous, origin, ...fields } = drift.fields;
  const attached = project.deck("proposal").get(proposal);
  return {
    ...cardView(project, drift),
    ...fields,
    proposal: idOf(project, "proposal", proposal),
    /** Its Proposal, while that is still to be decided. */
    attached: attached && isUndecided(attached) ? cardView(project, attached) : null,
    origin: origin.map((id) => idOf(project, "task", id)!),
    task: idOf(project, "task", task),
    previous: idOf(project, "drift", previous),
  };
}

export function proposalView(project: Project, proposal: Proposal, preview?: Preview) {
  const { status, kind, label, requires, request, created, decidedBy, asked } = proposal.fields;
  return {
    ...cardView(project, proposal),
    status,
    kind,
    label,
    requires: requires.map((id) => idOf(project, "proposal", id)!),
    request,
    created,
    decidedBy,
    asked,
    /** The touched files that have changed since it was written. */
    stale: isUndecided(proposal)
      ? (preview ?? new Preview(project, proposal)).stale.map(({ key }) => key)
      : [],
  };
}

export function historyView(project: Project, entry: Card<"history">) {
  const { created, updated, summary, tasks, cleared } = entry.fields;
  return { ...cardView(project, entry), created, updated, summary, tasks, cleared };
}

/** The Tasks that an entry tells of, whether they are still on the Board or were cleared. */
export function historyTasks(project: Project, { fields }: Card<"history">) {
  const clearedById = new Map(fields.cleared.map((item) => [idKey(item.id), item]));
  return fields.tasks.map((id) => {
    const task = project.deck("task").get(id);
    const cleared = clearedById.get(idKey(id));
    return {
      id,
      title: task?.title ?? cleared?.title ?? null,
      refs: task?.fields.refs ?? cleared?.refs ?? [],
      finished: task?.fields.finished ?? cleared?.finished ?? null,
    };
  });
}

export const brokenOf = (project: Project, ...kinds: CardKind[]): BrokenCard[] =>
  kinds.flatMap((kind) => project.deck(kind).broken);

const namesOf = (project: Project, cards: readonly Card[]): string =>
  cards
    .slice(0, MAX_LISTED_CAUSE_COUNT)
    .map((card) => `${CARD_KINDS[card.kind].noun} ${labelOf(project, card)}`)
    .join(", ") + (cards.length > MAX_LISTED_CAUSE_COUNT ? " and more" : "");

export function waitingView(project: Project, { task, reason, causes, at }: Waiting) {
  const names = namesOf(project, causes);
  const cardError = reason === "invalid-card" ? project.taskStatus.findCardError(task) : undefined;
  const messages: Record<Waiting["reason"], string> = {
    blocked: `Blocked by ${names}.`,
    "invalid-card": cardError
      ? `${code(`${cardError.path}:${cardError.line}`)} has to be corrected first. ${cardError.message}`
      : "",
    held: `Held by ${code(project.taskStatus.holderOf(task) ?? "")}.`,
    overlaps: `Overlaps ${names} at ${code(at ?? "")}.`,
    "runs-alone": `Has no references, so it runs alone: after ${names}.`,
    "behind-alone": `${names} has no references, so it runs alone.`,
    limit: "The batch is full.",
  };
  return {
    ...cardView(project, task),
    reason,
    message: messages[reason],
    by: causes.slice(0, MAX_LISTED_CAUSE_COUNT).map(({ id }) => id),
  };
}
