/** Where an index is expected and there is none. */
export const NONE = -1;

/** A Transition without a condition: it has no prose beyond clauses, or it has `always`. */
export const EXACT = 0;
/** A Transition whose prose may be a condition. */
export const CONDITIONAL = 1;
/** An exact Transition that is taken only when no other exit on its Event is. */
export const OTHERWISE = 2;
export type TransitionKind = typeof EXACT | typeof CONDITIONAL | typeof OTHERWISE;

/**
 * One Machine as flat lists of numbers, under every search. A State's own Transitions are those from
 * `firstExit[state]` up to `firstExit[state + 1]`; a Transition's emissions are indexed the same way.
 */
export interface Graph {
  /** The leaf that the Machine starts in. */
  readonly start: number;
  readonly parents: readonly number[];
  readonly firstExit: readonly number[];
  /** For each Transition, the leaf that it enters. */
  readonly enters: readonly number[];
  /** For each Transition, the index of its Event in the Machine's `uses`. */
  readonly triggers: readonly number[];
  readonly kinds: readonly TransitionKind[];
  readonly firstEmission: readonly number[];
  /** Indexes of the Machine's own Events. */
  readonly emissions: readonly number[];
}

/** The Transitions that a State declares itself. */
export function ownExits({ firstExit }: Graph, state: number): number[] {
  const exits = [];
  for (let exit = firstExit[state]!; exit < firstExit[state + 1]!; exit++) exits.push(exit);
  return exits;
}

export const topStates = ({ parents }: Graph): number[] =>
  [...parents.keys()].filter((state) => parents[state] === NONE);

/** A State and its ancestors, innermost first. */
export function lineage({ parents }: Graph, state: number): number[] {
  const states = [];
  for (let at = state; at !== NONE; at = parents[at]!) states.push(at);
  return states;
}

/** A State's own Transitions, then those that it inherits. */
export const exitsOf = (graph: Graph, state: number): number[] =>
  lineage(graph, state).flatMap((at) => ownExits(graph, at));

export function hasExits({ parents, firstExit }: Graph, state: number): boolean {
  for (let at = state; at !== NONE; at = parents[at]!) if (firstExit[at]! < firstExit[at + 1]!) return true;
  return false;
}

/** In file order a parent's first child comes right after it. */
export const isLeaf = ({ parents }: Graph, state: number): boolean => parents[state + 1] !== state;

/** The leaves at or below a State. */
export function leavesOf(graph: Graph, state: number): number[] {
  const leaves = [];
  for (let at = state; at === state || (graph.parents[at] ?? NONE) >= state; at++) {
    if (isLeaf(graph, at)) leaves.push(at);
  }
  return leaves;
}

/** Marks a leaf and its ancestors as entered, and adds the Transitions that this opens to `opened`. */
export function enter(
  { parents, firstExit }: Graph,
  leaf: number,
  entered: Uint8Array,
  opened: number[],
): void {
  for (let state = leaf; state !== NONE && !entered[state]; state = parents[state]!) {
    entered[state] = 1;
    for (let exit = firstExit[state]!; exit < firstExit[state + 1]!; exit++) opened.push(exit);
  }
}
