import { CONDITIONAL, EXACT, exitsOf, OTHERWISE, type Graph, type TransitionKind } from "./graph.ts";

/** One possible reaction of a Machine to an Event. */
export interface MachineStep<Exit = number> {
  /** The Transition taken; `undefined` when the Machine stays put. */
  readonly exit: Exit | undefined;
  /** It takes a conditional Transition, or passes over one by staying put or by `otherwise`. */
  readonly restsOnProse: boolean;
}

/**
 * The meaning of a Model: the steps that a Machine can take on one Event. Every tool calls this function.
 *
 * `exits` are the active leaf's own and inherited Transitions on that Event. The result is never empty. It
 * depends on nothing else, so a caller that can evaluate a condition omits the exits whose condition is false.
 */
export function selectSteps<Exit>(
  exits: readonly Exit[],
  getKind: (exit: Exit) => TransitionKind,
): MachineStep<Exit>[] {
  const steps: MachineStep<Exit>[] = [];
  const fallbacks: (Exit | undefined)[] = [];
  let hasExactCandidate = false;
  for (const exit of exits) {
    const kind = getKind(exit);
    if (kind === OTHERWISE) fallbacks.push(exit);
    else steps.push({ exit, restsOnProse: kind === CONDITIONAL });
    hasExactCandidate ||= kind === EXACT;
  }
  if (hasExactCandidate) return steps;
  const restsOnProse = steps.length > 0;
  if (fallbacks.length === 0) fallbacks.push(undefined);
  for (const exit of fallbacks) steps.push({ exit, restsOnProse });
  return steps;
}

/** The steps of `leaf` on the Event whose index in the Machine's `uses` is `trigger`. */
export const getSteps = (graph: Graph, leaf: number, trigger: number): MachineStep[] =>
  selectSteps(
    exitsOf(graph, leaf).filter((exit) => graph.triggers[exit] === trigger),
    (exit) => graph.kinds[exit]!,
  );

/** The steps of `leaf` on each Event that it has an exit on, by the Event's index in `uses`. */
export function getStepsByTrigger(graph: Graph, leaf: number): Map<number, MachineStep[]> {
  const steps = new Map<number, MachineStep[]>();
  for (const [trigger, exits] of Map.groupBy(exitsOf(graph, leaf), (exit) => graph.triggers[exit]!))
    steps.set(
      trigger,
      selectSteps(exits, (exit) => graph.kinds[exit]!),
    );
  return steps;
}

/** The exits of `leaf` that some step takes, own ones first. */
export function getEnabledExits(graph: Graph, leaf: number): number[] {
  const exits = exitsOf(graph, leaf);
  // Only an `otherwise` exit can be disabled.
  if (!exits.some((exit) => graph.kinds[exit] === OTHERWISE)) return exits;
  const enabled = new Set([...getStepsByTrigger(graph, leaf).values()].flat().map(({ exit }) => exit));
  return exits.filter((exit) => enabled.has(exit));
}
