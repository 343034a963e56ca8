import { EXACT, isLeaf, OTHERWISE, ownExits, type Graph } from "./graph.ts";
import { getEnabledExits } from "./steps.ts";

/** The `otherwise` exits whose Event also has an exact Transition. No other exit can be disabled in a leaf. */
function findContestedExits({ kinds, triggers }: Graph): Set<number> {
  const exactTriggers = new Set(triggers.filter((_, exit) => kinds[exit] === EXACT));
  return new Set(
    [...kinds.keys()].filter((exit) => kinds[exit] === OTHERWISE && exactTriggers.has(triggers[exit]!)),
  );
}

/** For each State, its own exits, with each of `contestedExits` moved to the leaves in which it is enabled. */
const distributeExits = (graph: Graph, contestedExits: ReadonlySet<number>): number[][] =>
  graph.parents.map((_, state) => [
    ...ownExits(graph, state).filter((exit) => !contestedExits.has(exit)),
    ...(isLeaf(graph, state) ? getEnabledExits(graph, state).filter((exit) => contestedExits.has(exit)) : []),
  ]);

/** The `otherwise` exits that no leaf can take. */
export function findDisabledExits(graph: Graph): number[] {
  if (!graph.kinds.includes(OTHERWISE)) return [];
  const contestedExits = findContestedExits(graph);
  if (contestedExits.size === 0) return [];
  const enabledExits = new Set(distributeExits(graph, contestedExits).flat());
  return [...contestedExits].filter((exit) => !enabledExits.has(exit));
}

/**
 * A graph with the same States and steps in which every exit of a leaf is enabled, for the linear searches that
 * visit a parent's exits once for all its leaves. Its Transition indexes can differ from those of `graph`.
 */
export function getEnabledGraph(graph: Graph): Graph {
  if (!graph.kinds.includes(OTHERWISE)) return graph;
  const contestedExits = findContestedExits(graph);
  if (contestedExits.size === 0) return graph;
  const exitsByState = distributeExits(graph, contestedExits);
  const exits = exitsByState.flat();
  const emissionsByExit = exits.map((exit) =>
    graph.emissions.slice(graph.firstEmission[exit], graph.firstEmission[exit + 1]),
  );
  return {
    start: graph.start,
    parents: graph.parents,
    firstExit: computeOffsets(exitsByState),
    enters: exits.map((exit) => graph.enters[exit]!),
    triggers: exits.map((exit) => graph.triggers[exit]!),
    kinds: exits.map((exit) => graph.kinds[exit]!),
    firstEmission: computeOffsets(emissionsByExit),
    emissions: emissionsByExit.flat(),
  };
}

function computeOffsets(lists: readonly (readonly number[])[]): number[] {
  const offsets = [0];
  for (const { length } of lists) offsets.push(offsets.at(-1)! + length);
  return offsets;
}
