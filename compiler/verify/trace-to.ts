import { transitionRef } from "../document.ts";
import type { Search, Witness } from "./search.ts";
import type { Move, Tables } from "./tables.ts";
import type { Step, Trace } from "./verification.ts";

function describeMove(
  { slots }: Tables,
  { machine, from, to, exits, stays, restsOnProse, emits }: Move,
): Step {
  const { member, leaves } = slots[machine]!;
  const document = member.source.document();
  const { id, states, events } = document;
  const transitions = exits.map((exit) => document.transitions[exit]!);
  const transition = transitions[0]!;
  return {
    machine: id,
    from: states[leaves[from]!]!.name,
    event: transition.event,
    to: states[leaves[to]!]!.name,
    ref: transitionRef(document, transition),
    target: states[stays ? leaves[to]! : transition.target]!.name,
    prose: transitions.map(({ prose }) => prose).join(" / "),
    conditional: restsOnProse,
    stays,
    emits: emits.map((event) => events[event]!.ref),
  };
}

const described = new WeakMap<Move, Step>();

const stepOf = (tables: Tables, move: Move): Step =>
  described.get(move) ?? described.set(move, describeMove(tables, move)).get(move)!;

const nothing = (): void => undefined;

/**
 * The search stores only each configuration's parent, so the delivery between the two is found again. Events
 * are tried in the search's order and the first match ends it, so this costs no more than the search did.
 */
function findDelivery(search: Search, from: number, to: number): Trace[number] {
  const { tables, delivery, configurations, budget } = search;
  const goal = new Int32Array(delivery.words.length);
  configurations.read(to, goal);
  search.load(from);
  const remainingSteps = budget.steps;
  budget.steps = Number.MAX_SAFE_INTEGER;
  let match: Trace[number] | undefined;
  for (const event of search.listEnabledEvents()) {
    const rested = (): void => {
      if (!goal.every((word, index) => word === delivery.words[index])) return;
      const steps = delivery.taken.slice(0, delivery.takenCount).map((move) => stepOf(tables, move));
      match = { event: tables.events[event]!.ref, steps };
      // A spent budget ends the delivery.
      budget.steps = -1;
    };
    delivery.deliver(event, { rested, lost: nothing, looped: nothing, moved: nothing });
    if (match) break;
  }
  budget.steps = remainingSteps;
  return match!;
}

/** Gives the trace to any witness of a search that is over. Traces share the deliveries that they have in common. */
export function tracer(search: Search): (witness: Witness) => Trace {
  const deliveries = new Map<number, Trace[number]>();
  return ({ configuration, last }) => {
    const { tables } = search;
    const path = search.configurations.pathTo(configuration);
    const trace = path
      .slice(1)
      .map(
        (to, index) =>
          deliveries.get(to) ?? deliveries.set(to, findDelivery(search, path[index]!, to)).get(to)!,
      );
    return last
      ? [
          ...trace,
          { event: tables.events[last.event]!.ref, steps: last.moves.map((move) => stepOf(tables, move)) },
        ]
      : trace;
  };
}
