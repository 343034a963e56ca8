import type { Element } from "../../compiler/resolve.ts";
import { FILE_START, type Range } from "../../language/range.ts";
import { exitsOf, lineage, NONE, ownExits } from "../../compiler/analysis/graph.ts";
import { isConditional } from "../../compiler/conditions.ts";
import type { Event, Machine, Transition } from "../../compiler/document.ts";
import { receiversOf, type DeclaredEvent, type MachineSource, type Model } from "../../compiler/model.ts";
import { splitEvent } from "../../compiler/names.ts";

// The Model as users' programs see it: names in place of indexes, and null in place of what is absent.

export interface StateTree {
  readonly name: string;
  readonly initial: boolean;
  readonly final: boolean;
  readonly description: string;
  readonly transitions: readonly {
    readonly event: { readonly owner: string; readonly name: string };
    readonly target: string;
    readonly prose: string;
    readonly exact: boolean;
    readonly line: number;
  }[];
  readonly children: readonly StateTree[];
  readonly parent: string | null;
  readonly line: number;
}

export interface TransitionView {
  /** The State that declares it. */
  readonly from: string;
  readonly event: string;
  readonly target: string;
  readonly prose: string;
  /** False for a conditional Transition, which the Machine may pass over. */
  readonly exact: boolean;
}

const targetOf = ({ states }: Machine, { target, targetName }: Transition): string =>
  states[target]?.name ?? targetName;

export const transitionView = (machine: Machine, transition: Transition): TransitionView => ({
  from: machine.states[transition.source]!.name,
  event: transition.event,
  target: targetOf(machine, transition),
  prose: transition.prose,
  exact: !isConditional(transition),
});

export function stateTree(machine: Machine, index: number): StateTree {
  const { states, transitions, graph } = machine;
  const { name, initial, final, description, children, parent, range } = states[index]!;
  return {
    name,
    initial,
    final,
    description,
    transitions: ownExits(graph, index).map((exit) => {
      const transition = transitions[exit]!;
      const [owner, event] = splitEvent(transition.event);
      const { prose, eventRange } = transition;
      return {
        event: { owner, name: event },
        target: targetOf(machine, transition),
        prose,
        exact: !isConditional(transition),
        line: eventRange.line,
      };
    }),
    children: children.map((child) => stateTree(machine, child)),
    parent: states[parent]?.name ?? null,
    line: range.line,
  };
}

export function machineView(model: Model, source: MachineSource) {
  const machine = source.document();
  return {
    id: machine.id,
    feature: source.role.feature,
    name: source.outline.title,
    description: machine.description,
    states: machine.states.flatMap(({ parent }, index) => (parent === NONE ? stateTree(machine, index) : [])),
    events: machine.events.map(({ ref }) => eventView(model, model.events.get(ref)!)),
    path: `.trama/${source.path}`,
  };
}

export function stateView(machine: Machine, index: number) {
  const { id, states, transitions, graph } = machine;
  const { ref, name, description, initial, final, parent, children, range } = states[index]!;
  const view = (transition: Transition): TransitionView => transitionView(machine, transition);
  const isWithin = (state: number): boolean => lineage(graph, state).includes(index);
  return {
    ref,
    machine: id,
    name,
    description,
    initial,
    final,
    parent: states[parent]?.name ?? null,
    children: children.map((child) => states[child]!.name),
    /** Its own Transitions, then those of its ancestors. */
    outgoing: exitsOf(graph, index).map((exit) => view(transitions[exit]!)),
    incoming: transitions.filter(({ target }) => target === index).map(view),
    /** Transitions that enter it by naming an ancestor or a descendant. */
    indirect: transitions
      .filter(
        ({ source, target }, at) =>
          target !== index && isWithin(graph.enters[at]!) && !(isWithin(source) && isWithin(target)),
      )
      .map(view),
    path: `.trama/${machine.path}`,
    line: range.line,
  };
}

const REASONS: Record<Event["binding"], string> = {
  bound: "only `emits` clauses name it",
  "no-clause": "no `emits` clause names it",
  mentioned: "a Transition also mentions it outside a clause",
};

export function eventView(model: Model, event: DeclaredEvent) {
  const { ref, owner, index } = event;
  const { name, description, binding, range } = owner.document().events[index]!;
  return {
    ref,
    name,
    description,
    /** A bound Event occurs only through `emits` clauses; any other may occur at any time. */
    bound: binding === "bound",
    reason: owner.role.kind === "actor" ? "an Actor emits it" : REASONS[binding],
    receivers: receiversOf(model, event).map(({ role }) => role.id),
    line: range.line,
  };
}

export function eventDetails(model: Model, event: DeclaredEvent) {
  const { ref, owner, index } = event;
  const document = owner.document();
  const emits = ({ clauses }: Transition): boolean =>
    clauses.some(({ emissions }) => emissions.some((emission) => emission.event === index));
  return {
    ...eventView(model, event),
    owner: document.id,
    ownerKind: document.kind,
    receivers: receiversOf(model, event).flatMap((source) => {
      const machine = source.document();
      return machine.transitions
        .filter((transition) => transition.event === ref)
        .map((transition) => transitionView(machine, transition))
        .map(({ from, target, prose }) => ({ machine: machine.id, state: from, target, prose }));
    }),
    emittedBy:
      document.kind === "machine"
        ? document.transitions.filter(emits).map((by) => transitionView(document, by))
        : [],
    path: `.trama/${owner.path}`,
  };
}

/** The file below `.trama/` in which an element is declared, and where. */
export function declarationOf(element: Element): { path: string; range: Range } {
  if (element.kind === "feature")
    return {
      path: element.feature.path,
      range: element.feature.source?.document().title?.range ?? FILE_START,
    };
  const document = element.owner.document();
  const declared =
    element.kind === "event"
      ? document.events[element.index]
      : "state" in element
        ? element.owner.document().states[element.state]
        : document.title;
  return { path: document.path, range: declared?.range ?? FILE_START };
}

export const systemView = (model: Model) => ({
  name: model.system?.outline.title ?? "",
  description: model.system?.document().description ?? "",
  actors: [...model.actors].map(([id, actor]) => ({
    id,
    name: actor.outline.title,
    description: actor.document().description,
    events: actor.outline.events.map(([name]) => `${id}.${name}`),
  })),
  features: [...model.features.values()].map(({ id, source, machines }) => ({
    id,
    name: source?.outline.title ?? id,
    description: source?.document().description ?? "",
    machines: machines.map(({ role }) => role.id),
  })),
});
