import { getEnabledGraph } from "./enabled-graph.ts";
import { enter, type Graph } from "./graph.ts";

// Conditions are prose, so any of them may hold. Assuming so can hide a dead
// State, but never accuses a live one.

/** 1 for each State that some path from the start enters, with every Event taken as possible. */
export function reachableStates(declaredGraph: Graph): Uint8Array {
  const graph = getEnabledGraph(declaredGraph);
  const entered = new Uint8Array(graph.parents.length);
  const opened: number[] = [];
  enter(graph, graph.start, entered, opened);
  while (opened.length > 0) enter(graph, graph.enters[opened.pop()!]!, entered, opened);
  return entered;
}
