import { hasExits, type Graph } from "./graph.ts";
import { getEnabledExits } from "./steps.ts";

/** A walk this long ends as soon as starting again is the shorter way on. */
const LONG = 12;

/** The shortest way from a leaf through a Transition that is still wanted. One that goes on is preferred to one that ends. */
function wayToWanted(graph: Graph, from: number, isTaken: Uint8Array): number[] | undefined {
  const cameBy = new Map<number, [leaf: number, exit: number] | undefined>([[from, undefined]]);
  const wayTo = (leaf: number, exit: number): number[] => {
    const way = [exit];
    for (let step = cameBy.get(leaf); step; step = cameBy.get(step[0])) way.push(step[1]);
    return way.reverse();
  };
  for (const leaf of cameBy.keys()) {
    const exits = getEnabledExits(graph, leaf);
    const wanted = exits.filter((exit) => !isTaken[exit]);
    const best =
      wanted.find((exit) => graph.enters[exit] === leaf) ??
      wanted.find((exit) => hasExits(graph, graph.enters[exit]!)) ??
      wanted[0];
    if (best !== undefined) return wayTo(leaf, best);
    for (const exit of exits)
      if (!cameBy.has(graph.enters[exit]!)) cameBy.set(graph.enters[exit]!, [leaf, exit]);
  }
  return undefined;
}

function depthsOf(graph: Graph): Map<number, number> {
  const depths = new Map([[graph.start, 0]]);
  for (const [leaf, depth] of depths)
    for (const exit of getEnabledExits(graph, leaf))
      if (!depths.has(graph.enters[exit]!)) depths.set(graph.enters[exit]!, depth + 1);
  return depths;
}

/** Few, short walks from the initial leaf that together take every reachable Transition. */
export function coveringWalks(graph: Graph): number[][] {
  const isTaken = new Uint8Array(graph.enters.length);
  const depths = depthsOf(graph);
  const walks: number[][] = [];
  for (;;) {
    const walk: number[] = [];
    for (let leaf = graph.start, way; (way = wayToWanted(graph, leaf, isTaken));) {
      for (const exit of way) isTaken[exit] = walk.push(exit) && 1;
      leaf = graph.enters[walk.at(-1)!]!;
      if (walk.length >= LONG && walk.length > 2 * depths.get(leaf)!) break;
    }
    if (walk.length === 0) return walks;
    walks.push(walk);
  }
}
