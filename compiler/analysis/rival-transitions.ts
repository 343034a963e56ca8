import type { Machine, Transition } from "../document.ts";
import { CONDITIONAL, NONE, OTHERWISE } from "./graph.ts";

const getEmissionKey = ({ clauses }: Transition): string =>
  clauses
    .flatMap(({ oneOf, emissions }) => emissions.map(({ event }) => event).join(oneOf ? "|" : ","))
    .join();

const hasSameOutcome = (first: Transition, second: Transition): boolean =>
  first === second || (first.target === second.target && getEmissionKey(first) === getEmissionKey(second));

/**
 * Exact Transitions that share a leaf and an Event with an earlier exact one, and differ from it in target or
 * emissions. An `otherwise` exit conflicts only with another. At most one pair for each State, Event and kind.
 */
export function rivalTransitions({
  transitions,
  uses,
  graph,
}: Machine): [later: Transition, earlier: Transition][] {
  const conflicts: [Transition, Transition][] = [];
  const groups = new Map<number, { first: Transition; other?: Transition; isReported?: true }>();
  const getGroupKey = (state: number, index: number): number =>
    (state * uses.length + graph.triggers[index]!) * 2 + Number(graph.kinds[index] === OTHERWISE);

  for (let index = 0; index < transitions.length; index++) {
    if (graph.kinds[index] === CONDITIONAL) continue;
    const transition = transitions[index]!;
    const key = getGroupKey(transition.source, index);
    let own = groups.get(key);
    if (!own) groups.set(key, (own = { first: transition }));
    else if (!hasSameOutcome(own.first, transition)) own.other = transition;

    for (let state = transition.source; state !== NONE && !own.isReported; state = graph.parents[state]!) {
      const group = groups.get(getGroupKey(state, index));
      const conflicting = group && (hasSameOutcome(group.first, transition) ? group.other : group.first);
      if (!conflicting) continue;
      conflicts.push([transition, conflicting]);
      own.isReported = true;
    }
  }
  return conflicts;
}
