import { NONE, ownExits } from "./graph.ts";
import type { DeclaredEvent } from "../model.ts";
import type { LiveMachine, Liveness } from "./liveness.ts";
import { reachableStates } from "./reachable-states.ts";

/** A State that is not live or an Event that is never emitted, with what would have to happen first. */
export interface Wait {
  readonly event: DeclaredEvent | undefined;
  readonly needs: Wait[];
}

export interface Waits {
  ofEvent(event: DeclaredEvent): Wait;
  ofState(machine: LiveMachine, state: number): Wait;
}

/** Searches only word a message, so they give up rather than cost more than the analysis. */
const SEARCH_LIMIT = 200;

/** Explains what the fixed point left out. */
export function findWaits({ machines, neverEmitted }: Liveness): Waits {
  const events = new Map<DeclaredEvent, Wait>();
  const states = new Map<LiveMachine, Wait[]>();
  const ofEvent = (event: DeclaredEvent): Wait =>
    events.get(event) ?? events.set(event, { event, needs: [] }).get(event)!;

  for (const machine of machines) {
    const { graph, entered, wiring } = machine;
    if (!entered.includes(0) && !wiring.declares.some((event) => neverEmitted.has(event))) continue;
    const reachable = reachableStates(graph);
    const waits = graph.parents.map((): Wait => ({ event: undefined, needs: [] }));
    states.set(machine, waits);

    graph.parents.forEach((parent, state) => {
      if (!reachable[state]) return;
      if (parent !== NONE && !entered[parent]) waits[parent]!.needs.push(waits[state]!);
      for (const transition of ownExits(graph, state)) {
        const awaited = wiring.uses[graph.triggers[transition]!];
        const needs = awaited && neverEmitted.has(awaited) ? [ofEvent(awaited)] : [];
        if (!entered[state]) needs.push(waits[state]!);
        waits[graph.enters[transition]!]!.needs.push(...needs);
        for (const index of graph.emissions.slice(
          graph.firstEmission[transition],
          graph.firstEmission[transition + 1],
        )) {
          ofEvent(wiring.declares[index]!).needs.push(...needs);
        }
      }
    });
  }
  return { ofEvent, ofState: (machine, state) => states.get(machine)![state]! };
}

/** The Events on a shortest way from `from` to a Wait that `isGoal` accepts; empty when none is found. */
export function chainOfWaits(from: Wait, isGoal: (wait: Wait) => boolean): DeclaredEvent[] {
  const cameFrom = new Map<Wait, Wait | undefined>([[from, undefined]]);
  let steps = 0;
  for (const wait of cameFrom.keys()) {
    for (const next of wait.needs) {
      if (++steps > SEARCH_LIMIT) return [];
      if (isGoal(next)) {
        const chain = [next.event];
        for (let at = wait; at !== from; at = cameFrom.get(at)!) chain.unshift(at.event);
        return chain.filter((event) => event !== undefined);
      }
      if (!cameFrom.has(next)) cameFrom.set(next, wait);
    }
  }
  return [];
}
