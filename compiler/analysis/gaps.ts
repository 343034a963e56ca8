import type { Machine } from "../document.ts";
import { isLeaf } from "./graph.ts";
import { reachableStates } from "./reachable-states.ts";

/** The States in which an Event may find no answer: the reachable leaves that are not final. */
export function gapStates({ graph, states }: Machine): number[] {
  const reachable = reachableStates(graph);
  return [...states.keys()].filter(
    (state) => reachable[state] && isLeaf(graph, state) && !states[state]!.final,
  );
}
