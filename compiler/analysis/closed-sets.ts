import { getEnabledGraph } from "./enabled-graph.ts";
import { hasExits, isLeaf, NONE, type Graph } from "./graph.ts";

const UNSEEN = 0;
const CLOSED = -1;

/**
 * The sets of reachable leaves that have exits and can never be left: the bottom strongly connected
 * components, by the path-based algorithm with explicit stacks. Each set is in file order.
 *
 * A parent is a node of its own that its children point to. Copying its exits to each of them would
 * make the graph quadratic.
 */
export function closedSets(declaredGraph: Graph): number[][] {
  const graph = getEnabledGraph(declaredGraph);
  const { parents, firstExit, enters } = graph;
  const sets: number[][] = [];
  /** The States whose component is not complete, and for each State its place there, counted from 1. */
  const open: number[] = [];
  const places = new Int32Array(parents.length);
  /** The places in `open` at which a component may begin. */
  const roots: number[] = [];
  /** The open States up to this place lead to a closed component, so their own is no bottom one. */
  let leaking = 0;
  /** The search's path, and for each State on it the next exit; one past the last is the edge to its parent. */
  const path: number[] = [];
  const nextExits: number[] = [];

  for (let next = graph.start; next !== NONE || path.length > 0;) {
    if (next !== NONE) {
      const place = places[next]!;
      if (place === UNSEEN) {
        roots.push((places[next] = open.push(next)));
        path.push(next);
        nextExits.push(firstExit[next]!);
      } else if (place === CLOSED) leaking = open.length;
      else while (roots[roots.length - 1]! > place) roots.pop();
    }
    const state = path[path.length - 1]!;
    const exit = nextExits[path.length - 1]!++;
    const lastExit = firstExit[state + 1]!;
    next =
      exit < lastExit
        ? enters[exit]!
        : exit === lastExit && hasExits(graph, parents[state]!)
          ? parents[state]!
          : NONE;
    if (exit <= lastExit) continue;

    path.pop();
    nextExits.pop();
    const place = places[state]!;
    if (roots[roots.length - 1] !== place) continue;
    roots.pop();
    if (leaking < place && hasExits(graph, state)) sets.push(leavesAmong(graph, open.slice(place - 1)));
    while (open.length >= place) places[open.pop()!] = CLOSED;
    leaking = open.length;
  }
  return sets;
}

const leavesAmong = (graph: Graph, states: number[]): number[] =>
  states.filter((state) => isLeaf(graph, state)).sort((a, b) => a - b);
