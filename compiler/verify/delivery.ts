import type { Move, Tables } from "./tables.ts";

/** What is left of a search's bound. A step is about one Machine looked at, or one word written. */
export interface Budget {
  configurations: number;
  steps: number;
}

/** Told of each way that a delivery can go. Meanwhile the Delivery shows the configuration and the moves so far. */
export interface Listener {
  rested(): void;
  lost(event: number): void;
  looped(event: number, overflows: boolean): void;
  /** The Machine can take a Transition: on any way, also one that never comes to rest. */
  moved(machine: number): void;
}

interface Choice {
  readonly moves: readonly Move[];
  next: number;
  readonly receiver: number;
  readonly head: number;
  readonly tail: number;
  readonly taken: number;
  readonly depth: number;
}

/** The queue may hold this many Events more than all Machines can emit at once. */
export const QUEUE_MARGIN = 64;
/** After so many choices, ways that meet again are followed only once. */
const CHOICES_UNMERGED = 6;
const MOST_REMEMBERED = 500_000;

/** Follows one free Event until the System is at rest, in every way, by backtracking in place. */
export class Delivery {
  private readonly tables: Tables;
  /** 1 for each Event that may lead to itself. */
  private readonly cyclic: Uint8Array;
  private readonly budget: Budget;

  readonly words: Int32Array;
  /** For each Machine, the place of its leaf. */
  readonly leaves: Int32Array;
  /** The first `takenCount` are the moves on this way. */
  readonly taken: Move[] = [];
  takenCount = 0;
  private readonly queue: number[] = [];
  private tail = 0;
  private readonly choices: Choice[] = [];
  /** The moments seen in this delivery, by their depth on the way that they were seen on. */
  private readonly seen = new Map<string, number>();
  private readonly way: { readonly key: string; readonly head: number }[] = [];

  constructor(tables: Tables, cyclic: Uint8Array, budget: Budget) {
    this.tables = tables;
    this.cyclic = cyclic;
    this.budget = budget;
    this.words = new Int32Array(tables.wordSizes.length);
    this.leaves = new Int32Array(tables.slots.length);
  }

  /** Sets `leaves` from `words`. */
  decode(): void {
    const { words, leaves } = this;
    const { slots } = this.tables;
    for (let machine = 0, word = -1, rest = 0; machine < slots.length; machine++) {
      const slot = slots[machine]!;
      if (slot.word !== word) rest = words[(word = slot.word)]!;
      const higher = (rest / slot.leaves.length) | 0;
      leaves[machine] = rest - higher * slot.leaves.length;
      rest = higher;
    }
  }

  /** Leaves the configuration as it was. It stops early when the budget is spent. */
  deliver(free: number, listener: Listener): void {
    const { queue, choices, leaves, budget, way } = this;
    queue[0] = free;
    this.tail = 1;
    let head = 0;
    /** The next receiver of the Event at the head; above 0 once one has taken it. */
    let next = 0;
    for (;;) {
      drainQueue: for (; head < this.tail; head++, next = 0) {
        const event = queue[head]!;
        if (
          next === 0 &&
          (this.cyclic[event] || choices.length > CHOICES_UNMERGED) &&
          this.isCut(head, listener)
        )
          break;
        const receivers = this.tables.receivers[event]!;
        let isTaken = next > 0;
        budget.steps -= receivers.length - next + 1;
        for (; next < receivers.length; next++) {
          const receiver = receivers[next]!;
          const moves = receiver.moves[leaves[receiver.machine]!];
          if (!moves) continue;
          if (moves.length === 0) break drainQueue;
          if (moves.length > 1)
            choices.push({
              moves,
              next: 1,
              receiver: next,
              head,
              tail: this.tail,
              taken: this.takenCount,
              depth: way.length,
            });
          isTaken = true;
          listener.moved(receiver.machine);
          this.take(moves[0]!);
        }
        if (!isTaken) listener.lost(event);
      }
      if (head === this.tail) listener.rested();

      let choice = choices[choices.length - 1];
      while (choice && (choice.next === choice.moves.length || budget.steps < 0)) {
        choices.pop();
        choice = choices[choices.length - 1];
      }
      this.undoTo(choice?.taken ?? 0);
      if (way.length > 0) way.length = choice?.depth ?? 0;
      if (!choice) break;
      ({ head, tail: this.tail } = choice);
      next = choice.receiver + 1;
      this.take(choice.moves[choice.next++]!);
    }
    if (this.seen.size > 0) this.seen.clear();
  }

  private take(move: Move): void {
    this.taken[this.takenCount++] = move;
    this.leaves[move.machine] = move.to;
    this.words[move.word]! += move.delta;
    for (let at = 0; at < move.queues.length; at++) this.queue[this.tail++] = move.queues[at]!;
  }

  private undoTo(count: number): void {
    while (this.takenCount > count) {
      const move = this.taken[--this.takenCount]!;
      this.leaves[move.machine] = move.from;
      this.words[move.word]! -= move.delta;
    }
  }

  /** Whether this way ends here: it has been followed from here before, or it never ends. */
  private isCut(head: number, listener: Listener): boolean {
    const { queue, seen, way, budget } = this;
    const waiting = queue.slice(head, this.tail);
    budget.steps -= 8 * (waiting.length + this.words.length + 4);
    if (seen.size > MOST_REMEMBERED) budget.steps = -1;
    if (budget.steps < 0) return true;
    const key = `${this.words.join()} ${waiting.join()}`;
    const depth = seen.get(key);
    const overflows = this.cyclic[waiting[0]!] === 1 && waiting.length > this.tables.widest + QUEUE_MARGIN;
    if (overflows || (depth !== undefined && way[depth]?.key === key)) {
      const repeated = overflows ? waiting : queue.slice(way[depth!]!.head, head);
      // One loop has one name, wherever it is entered.
      listener.looped(
        repeated.reduce((least, event) => (this.cyclic[event] && event < least ? event : least), Infinity),
        overflows,
      );
    } else if (depth === undefined) {
      seen.set(key, way.push({ key, head }) - 1);
      return false;
    }
    return true;
  }
}
