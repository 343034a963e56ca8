import { getEnabledGraph } from "./enabled-graph.ts";
import { isLeaf, leavesOf, NONE, ownExits, type Graph } from "./graph.ts";
import { getEnabledExits } from "./steps.ts";

export interface Step {
  readonly leaf: number;
  /** The Transition that entered the leaf; `NONE` on the first step. */
  readonly via: number;
}

export interface Paths {
  readonly paths: Step[][];
  /** There are more paths than were asked for, or the search stopped at its bound. */
  readonly limited: boolean;
}

interface PartialPath extends Step {
  readonly previous: PartialPath | undefined;
  readonly length: number;
  /** The least distance to the goal of any leaf before this one. */
  readonly nearest: number;
}

/** Steps looked at. The first path is found whatever it costs. */
const WORK_LIMIT = 2_000_000;

/**
 * Paths that visit no leaf twice, shortest first. Partial paths wait in buckets by their length plus the
 * exact distance left, and the newest in the lowest bucket goes next, so the search heads straight for
 * the goal.
 */
export function findPaths(graph: Graph, from: number, to: number, max: number): Paths {
  if (from === to) return { paths: [[{ leaf: from, via: NONE }]], limited: false };
  const distances = distancesTo(getEnabledGraph(graph), to);
  const buckets: PartialPath[][] = [];
  const paths: Step[][] = [];
  let work = 0;

  const queue = (leaf: number, via: number, previous?: PartialPath): void => {
    work++;
    const distance = distances[leaf] ?? Infinity;
    if (distance === Infinity) return;
    const length = previous ? previous.length + 1 : 0;
    const nearest = previous ? Math.min(previous.nearest, distances[previous.leaf]!) : Infinity;
    (buckets[length + distance] ??= []).push({ leaf, via, previous, length, nearest });
  };
  const repeats = ({ leaf, previous, nearest }: PartialPath): boolean => {
    if (distances[leaf]! < nearest) return false;
    for (let at = previous; at; at = at.previous, work++) if (at.leaf === leaf) return true;
    return false;
  };

  for (const leaf of leavesOf(graph, from).reverse()) queue(leaf, NONE);
  for (let cost = 0; cost < buckets.length; cost++) {
    for (let path; (path = buckets[cost]?.pop());) {
      if (paths.length > 0 && work > WORK_LIMIT) return { paths, limited: true };
      if (repeats(path)) continue;
      if (distances[path.leaf] !== 0) {
        for (const via of getEnabledExits(graph, path.leaf).reverse()) queue(graph.enters[via]!, via, path);
      } else if (paths.length === max) return { paths, limited: true };
      else {
        paths.push(stepsOf(path));
        work += path.length;
      }
    }
  }
  return { paths, limited: false };
}

function stepsOf(path: PartialPath): Step[] {
  const steps = [];
  for (let at: PartialPath | undefined = path; at; at = at.previous)
    steps.push({ leaf: at.leaf, via: at.via });
  return steps.reverse();
}

/** For each leaf, the fewest Transitions from it to a leaf of `goal`. */
function distancesTo(graph: Graph, goal: number): number[] {
  const sources = graph.parents.map((): number[] => []);
  for (const state of graph.parents.keys()) {
    for (const exit of ownExits(graph, state)) sources[graph.enters[exit]!]?.push(state);
  }
  const distances = graph.parents.map(() => Infinity);
  const frontier: number[] = [];
  const reach = (state: number, distance: number): void => {
    if (distances[state] !== Infinity) return;
    for (const leaf of leavesOf(graph, state)) {
      if (distances[leaf] !== Infinity) continue;
      distances[leaf] = distance;
      frontier.push(leaf);
    }
    if (!isLeaf(graph, state)) distances[state] = distance;
  };
  reach(goal, 0);
  for (const leaf of frontier) for (const source of sources[leaf]!) reach(source, distances[leaf]! + 1);
  return distances;
}
