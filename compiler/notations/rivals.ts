import { CONDITIONAL, lineage, OTHERWISE, ownExits, type Graph } from "../analysis/graph.ts";
import type { Machine } from "../document.ts";
import { code, codeList } from "../wording.ts";

/** A State's own exits in the order for a notation where the first match wins: `otherwise` comes last. */
export const getOrderedExits = (graph: Graph, state: number): number[] =>
  ownExits(graph, state).sort(
    (first, second) => Number(graph.kinds[first] === OTHERWISE) - Number(graph.kinds[second] === OTHERWISE),
  );

/**
 * The Transitions that need a guard where the first match wins: each conditional one, so that the Machine can
 * stay put, and each exact one that would hide a later or inherited Transition that the Model may take instead.
 */
export function findGuardedExits({ graph }: Machine): Set<number> {
  const { parents, triggers, kinds } = graph;
  const indexLastExits = (isOtherwise: boolean): Map<number, number>[] =>
    parents.map(
      (_, state) =>
        new Map(
          ownExits(graph, state)
            .filter((exit) => (kinds[exit] === OTHERWISE) === isOtherwise)
            .map((exit) => [triggers[exit]!, exit]),
        ),
    );
  const [lastCandidates, lastFallbacks] = [indexLastExits(false), indexLastExits(true)];
  function needsGuard(source: number, exit: number): boolean {
    const hidesExit = (lastExits: Map<number, number>): boolean =>
      (lastExits.get(triggers[exit]!) ?? exit) !== exit;
    return (
      kinds[exit] === CONDITIONAL ||
      lineage(graph, source).some((state) =>
        kinds[exit] === OTHERWISE
          ? hidesExit(lastFallbacks[state]!) || (state !== source && hidesExit(lastCandidates[state]!))
          : hidesExit(lastCandidates[state]!),
      )
    );
  }
  return new Set(
    parents.flatMap((_, state) => ownExits(graph, state).filter((exit) => needsGuard(state, exit))),
  );
}

/** The name of a guard: the prose of a conditional Transition, or the source, target and Event of an exact one. */
export function guardOf({ states, transitions, graph }: Machine, exit: number): string {
  const { prose, source, event, target } = transitions[exit]!;
  return graph.kinds[exit] === CONDITIONAL
    ? prose
    : `${states[source]!.name} to ${states[target]!.name} on ${event}`;
}

/** What the reader of an export has to know about those guards. `attribute` is the notation's name for one. */
export function guardNote(notation: string, machines: readonly Machine[], attribute: string): string[] {
  const [conditionalGuards, exactGuards] = [new Set<string>(), new Set<string>()];
  for (const machine of machines)
    for (const exit of findGuardedExits(machine))
      (machine.graph.kinds[exit] === CONDITIONAL ? conditionalGuards : exactGuards).add(
        guardOf(machine, exit),
      );
  const notes = [];
  if (conditionalGuards.size > 0)
    notes.push(
      `Each conditional Transition has a ${code(attribute)}, which you have to implement: ${codeList([...conditionalGuards])}. ${notation} takes the first Transition that fits, where the Model may take any.`,
    );
  if (exactGuards.size > 0)
    notes.push(
      `${notation} takes the first Transition that fits, so an exact Transition that would hide another has a ${code(attribute)} too: ${codeList([...exactGuards])}. Implement each so that some Transition on its Event is taken, and an \`otherwise\` exit only when no other is.`,
    );
  return notes;
}
