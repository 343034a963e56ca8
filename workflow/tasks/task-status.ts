import { OverlapIndex } from "../../compiler/overlap.ts";
import { idKey, type Drift, type Task } from "../cards/card.ts";
import type { Project } from "../project.ts";
import { CLAIMS } from "./claims.ts";
import { InvalidCardIndex, type CardError } from "./invalid-cards.ts";

/** A list of Tasks names at most this many blockers of each, so that its size is linear in the number of cards. */
export const MAX_LISTED_CAUSE_COUNT = 5;

/** Who holds each Task and what it waits for. None of the waiting is ever stored. */
export class TaskStatus {
  private readonly claims: ReadonlyMap<string, string>;
  private readonly byOrigin: ReadonlyMap<string, readonly { readonly blocker: Drift | Task }[]>;
  private readonly openDrifts: OverlapIndex<Drift>;
  private readonly invalidCards: InvalidCardIndex;

  constructor(project: Project) {
    this.claims = new Map(Object.entries(CLAIMS.read(project.files)));
    this.openDrifts = new OverlapIndex(() => project.model);
    this.invalidCards = new InvalidCardIndex(project);
    const waits = project.deck("drift").cards.flatMap((drift) => {
      const { status, resolution, task, origin, refs } = drift.fields;
      if (status === "open") this.openDrifts.add(drift, refs);
      const fix = resolution === "fix-code" ? project.deck("task").get(task) : undefined;
      const blocker = status === "open" ? drift : fix?.fields.column === "done" ? undefined : fix;
      return blocker ? origin.map((id) => ({ origin: idKey(id), blocker })) : [];
    });
    this.byOrigin = Map.groupBy(waits, ({ origin }) => origin);
  }

  /**
   * The open Drifts that `task` caused, the unfinished fix Tasks of those that it caused, and up to `overlapLimit`
   * open Drifts that it overlaps. The default is enough to tell whether a list is truncated.
   */
  blockersOf(task: Task, overlapLimit = MAX_LISTED_CAUSE_COUNT + 1): (Drift | Task)[] {
    if (task.fields.column === "done") return [];
    const own = this.byOrigin.get(idKey(task.id))?.map(({ blocker }) => blocker) ?? [];
    return [...new Set([...own, ...this.openDrifts.overlapping(task.fields.refs, overlapLimit)])].filter(
      (blocker) => blocker !== task,
    );
  }

  /** The error in its own card, or in one that may block it, that keeps `task` from agents. */
  findCardError(task: Task): CardError | undefined {
    return this.invalidCards.findError(task);
  }

  /** Nothing that an agent does can free it. */
  isHeldUpByDrift(task: Task): boolean {
    return (
      this.blockersOf(task).some(({ kind }) => kind === "drift") || this.findCardError(task) !== undefined
    );
  }

  /** A claim counts only while its Task is in Doing, so one left over from another branch holds nothing. */
  holderOf({ id, fields }: Task): string | null {
    const isParked = this.byOrigin.get(idKey(id))?.some(({ blocker }) => blocker.kind === "drift");
    if (fields.column !== "doing" || isParked) return null;
    // The original Trama marks the card itself, and names no holder.
    return this.claims.get(idKey(id)) ?? (fields.agent ? "an agent" : null);
  }
}
