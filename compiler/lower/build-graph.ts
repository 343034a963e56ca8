import { NONE, type TransitionKind } from "../analysis/graph.ts";
import { getTransitionKind } from "../conditions.ts";
import type { Clause, Machine, State, Transition } from "../document.ts";

// Lists are filled with `push` here. V8 gives the result of `map` one of two layouts, and code that
// meets both is compiled again.

export function buildGraph(
  states: readonly State[],
  transitions: readonly Transition[],
): Pick<Machine, "graph" | "uses"> {
  const parents: number[] = [];
  const leaves: number[] = [];
  const firstExit: number[] = [];
  let start = NONE;
  let exit = 0;
  for (let index = 0; index < states.length; index++) {
    const { parent, initial } = states[index]!;
    parents.push(parent);
    leaves.push(leafOf(states, index));
    if (start === NONE && initial && parent === NONE) start = leaves[index]!;
    firstExit.push(exit);
    while (exit < transitions.length && transitions[exit]!.source === index) exit++;
  }
  firstExit.push(exit);

  const enters: number[] = [];
  const triggers: number[] = [];
  const kinds: TransitionKind[] = [];
  const uses: string[] = [];
  const firstEmission = [0];
  const emissions: number[] = [];
  const indexes = new Map<string, number>();
  for (let index = 0; index < transitions.length; index++) {
    const transition = transitions[index]!;
    const { event, target, clauses } = transition;
    kinds.push(getTransitionKind(transition));
    enters.push(target === NONE ? NONE : leaves[target]!);
    let trigger = indexes.get(event);
    if (trigger === undefined) indexes.set(event, (trigger = uses.push(event) - 1));
    triggers.push(trigger);
    if (clauses.length > 0) addEmissions(clauses, emissions);
    firstEmission.push(emissions.length);
  }
  return { uses, graph: { start, parents, firstExit, enters, triggers, kinds, firstEmission, emissions } };
}

/** Where no sub-State is marked, the first stands in, so that a Machine with that error still has a shape. */
function leafOf(states: readonly State[], state: number): number {
  const { children } = states[state]!;
  if (children.length === 0) return state;
  return leafOf(states, children.find((child) => states[child]!.initial) ?? state + 1);
}

function addEmissions(clauses: readonly Clause[], into: number[]): void {
  for (let clause = 0; clause < clauses.length; clause++) {
    const { emissions } = clauses[clause]!;
    for (let index = 0; index < emissions.length; index++)
      if (emissions[index]!.event !== NONE) into.push(emissions[index]!.event);
  }
}
