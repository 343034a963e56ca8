import { isLeaf, NONE } from "../analysis/graph.ts";
import { getStepsByTrigger } from "../analysis/steps.ts";
import type { DeclaredEvent } from "../model.ts";
import type { Member } from "./network.ts";

/** One way for a Machine in one leaf to react to an Event. */
export interface Move {
  readonly machine: number;
  /** Places among the Machine's leaves. */
  readonly from: number;
  readonly to: number;
  /** What it adds to which word of a configuration. */
  readonly word: number;
  readonly delta: number;
  /** What it emits that some Machine of the group is on. */
  readonly queues: readonly number[];
  readonly restsOnProse: boolean;
  /** The Machine takes no Transition. */
  readonly stays: boolean;
  /** For a trace: the Transition taken, or those passed over by staying put, and the Machine's Events emitted. */
  readonly exits: readonly number[];
  readonly emits: readonly number[];
}

/** What one Machine may do with one Event, by leaf: `undefined` without an exit, and empty if it cannot go on. */
export interface Receiver {
  readonly machine: number;
  readonly moves: (Move[] | undefined)[];
}

export interface Slot {
  readonly member: Member;
  /** Its leaves as States, and for each State its place among them. */
  readonly leaves: readonly number[];
  readonly places: readonly number[];
  readonly word: number;
  readonly stride: number;
}

/**
 * A group of Machines, compiled for the search. A configuration is a number with one digit for each Machine,
 * in as many 31-bit words as that takes, so a move is one addition.
 */
export interface Tables {
  readonly slots: readonly Slot[];
  /** How many values each word can have. */
  readonly wordSizes: readonly number[];
  readonly events: readonly DeclaredEvent[];
  /** By Event, in the order of the Machines' IDs. */
  readonly receivers: readonly Receiver[][];
  /** The most Events that one delivery can queue. */
  readonly widest: number;
}

const WORD = 2 ** 31 - 1;
const MOST_OUTCOMES = 4096;

/** What a Transition may emit, in written order: each clause with `or` is a choice. Nothing when there are too many. */
function outcomesOf({ graph, source }: Member, exit: number): (readonly number[])[] | undefined {
  const all = graph.emissions.slice(graph.firstEmission[exit], graph.firstEmission[exit + 1]);
  if (all.length < 2) return [all];
  let outcomes: number[][] = [[]];
  for (const { oneOf, emissions } of source.document().transitions[exit]!.clauses) {
    const events = emissions.map(({ event }) => event).filter((event) => event !== NONE);
    const choices = oneOf && events.length > 0 ? events.map((event) => [event]) : [events];
    outcomes = outcomes.flatMap((before) => choices.map((choice) => [...before, ...choice]));
    if (outcomes.length > MOST_OUTCOMES) return undefined;
  }
  return outcomes;
}

function slotsOf(members: readonly Member[], wordSizes: number[]): Slot[] {
  return members.map((member) => {
    const leaves: number[] = [];
    const places = member.graph.parents.map((_, state) =>
      isLeaf(member.graph, state) ? leaves.push(state) - 1 : NONE,
    );
    if (wordSizes.at(-1)! * leaves.length > WORD) wordSizes.push(1);
    const word = wordSizes.length - 1;
    const stride = wordSizes[word]!;
    wordSizes[word] = stride * leaves.length;
    return { member, leaves, places, word, stride };
  });
}

/** Of the moves that have one effect, the first is kept, unless a later one does not rest on prose. */
function addMove(moves: Move[], move: Move): void {
  const index = moves.findIndex(({ to, emits }) => to === move.to && emits.join() === move.emits.join());
  if (index === -1) moves.push(move);
  else if (moves[index]!.restsOnProse && !move.restsOnProse) moves[index] = move;
}

/** The same layout of configurations, with only the moves that do not rest on prose. */
export const omitProseMoves = (tables: Tables): Tables => ({
  ...tables,
  receivers: tables.receivers.map((receivers) =>
    receivers.map(({ machine, moves }) => ({
      machine,
      moves: moves.map((leafMoves) => leafMoves?.filter(({ restsOnProse }) => !restsOnProse)),
    })),
  ),
});

/** Nothing when a Transition has more choices of what to emit than can be searched. */
export function tablesOf(members: readonly Member[]): Tables | undefined {
  const wordSizes = [1];
  const slots = slotsOf(members, wordSizes);
  const events = [...new Set(members.flatMap(({ uses }) => uses))].sort((a, b) => a.number - b.number);
  const numbers = new Map(events.map((event, number) => [event, number]));
  const receivers = events.map((): Receiver[] => []);
  let widest = 0;

  for (const [machine, { member, leaves, places, word, stride }] of slots.entries()) {
    const { graph, uses, declares } = member;
    const own = uses.map((event) => {
      const receiver: Receiver = { machine, moves: new Array<undefined>(leaves.length).fill(undefined) };
      receivers[numbers.get(event)!]!.push(receiver);
      return receiver;
    });
    let most = 0;
    for (let from = 0; from < leaves.length; from++) {
      for (const [trigger, steps] of getStepsByTrigger(graph, leaves[from]!)) {
        const moves: Move[] = (own[trigger]!.moves[from] = []);
        for (const { exit, restsOnProse } of steps) {
          const stays = exit === undefined;
          const to = stays ? from : places[graph.enters[exit]!]!;
          const exits = stays ? steps.flatMap((step) => step.exit ?? []) : [exit];
          const outcomes = stays ? [[]] : outcomesOf(member, exit);
          if (!outcomes) return undefined;
          for (const emits of outcomes) {
            const queues =
              emits.length === 0 ? emits : emits.flatMap((event) => numbers.get(declares[event]!) ?? []);
            most = Math.max(most, queues.length);
            const delta = (to - from) * stride;
            addMove(moves, { machine, from, to, word, delta, queues, restsOnProse, stays, exits, emits });
          }
        }
      }
    }
    widest += most;
  }
  return { slots, wordSizes, events, receivers, widest };
}
