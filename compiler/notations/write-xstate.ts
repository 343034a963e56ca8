import { topStates } from "../analysis/graph.ts";
import type { Machine } from "../document.ts";
import { findGuardedExits, getOrderedExits, guardNote, guardOf } from "./rivals.ts";
import { uniqueNames } from "./unique-names.ts";

function configOf(machine: Machine): object {
  const { id, states, transitions, events, graph } = machine;
  const unique = uniqueNames(" ");
  // XState reads a dot as a path, and an object's own keys as States.
  const keys = states.map(({ name }) =>
    unique(name in Object.prototype ? `${name}_` : name.replace(/[.\\]|^#/g, "_")),
  );
  const guardedExits = findGuardedExits(machine);

  const transitionOf = (exit: number) => {
    const { source, target, prose, clauses } = transitions[exit]!;
    const actions = clauses.map(({ oneOf, emissions }) => ({
      type: oneOf ? "emitOne" : "emit",
      params: { events: emissions.flatMap(({ event }) => events[event]?.ref ?? []) },
    }));
    return {
      target: `#${id}/${keys[target]!}`,
      ...(source === target && { reenter: true }),
      ...(guardedExits.has(exit) && { guard: guardOf(machine, exit) }),
      ...(actions.length > 0 && { actions }),
      ...(prose && { description: prose }),
    };
  };
  const inside = (siblings: readonly number[]): object => ({
    initial: keys[siblings.find((state) => states[state]!.initial)!],
    states: Object.fromEntries(siblings.map((state) => [keys[state]!, nodeOf(state)])),
  });
  function nodeOf(state: number): object {
    const { name, description, final, children } = states[state]!;
    const on = [...Map.groupBy(getOrderedExits(graph, state), (exit) => transitions[exit]!.event)];
    return {
      id: `${id}/${keys[state]!}`,
      ...(keys[state] !== name && { meta: { name } }),
      ...(description && { description }),
      ...(final && { type: "final" }),
      ...(children.length > 0 && inside(children)),
      ...(on.length > 0 && {
        on: Object.fromEntries(on.map(([event, exits]) => [event, exits.map(transitionOf)])),
      }),
    };
  }
  const top = topStates(graph);
  return { id, ...(machine.description && { description: machine.description }), ...inside(top) };
}

/** JSON for `createMachine`. Several Machines are parallel regions. */
export function writeXState(machines: readonly Machine[]): { text: string; notes: string[] } {
  const config =
    machines.length === 1
      ? configOf(machines[0]!)
      : {
          id: "system",
          type: "parallel",
          states: Object.fromEntries(machines.map((machine) => [machine.id, configOf(machine)])),
        };
  const emits = machines.some(({ graph }) => graph.emissions.length > 0);
  return {
    text: `${JSON.stringify(config, null, 2)}\n`,
    notes: [
      ...guardNote("XState", machines, "guard"),
      ...(emits
        ? [
            "Clauses are the actions `emit` and `emitOne`, which do nothing until you implement them to raise their `params.events`.",
          ]
        : []),
    ],
  };
}
