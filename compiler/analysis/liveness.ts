import type { DeclaredEvent, Model, Wiring } from "../model.ts";
import { graphOf } from "../outline.ts";
import { getEnabledGraph } from "./enabled-graph.ts";
import { enter, type Graph } from "./graph.ts";

export interface LiveMachine {
  readonly wiring: Wiring;
  readonly graph: Graph;
  /** 1 for each State that live Transitions enter. */
  readonly entered: Uint8Array;
}

export interface Liveness {
  /** The bound Events that no live Transition emits. */
  readonly neverEmitted: ReadonlySet<DeclaredEvent>;
  /** Empty when there are none of those: every reachable State is then live. */
  readonly machines: readonly LiveMachine[];
}

interface Run extends LiveMachine {
  /** Transitions that apply to a live State, nearest to the start first. */
  readonly opened: number[];
  /** How many of those have been looked at. */
  looked: number;
  /** How many of its bound Events are not emitted yet. */
  unemitted: number;
}

interface Waiter {
  readonly run: Run;
  readonly transition: number;
}

/** By an Event's number, while it is bound and not yet emitted: the Transitions that wait for it. */
type Waiting = (Waiter[] | undefined)[];

const computed = new WeakMap<Model, Liveness>();

/**
 * The least fixed point over the whole System, in linear time: each Transition is looked at when its
 * State becomes live, and again if it had to wait for its Event.
 *
 * A Machine with errors takes no part, which leaves its Events free. That can hide a finding but never
 * invents one.
 */
export function liveness(model: Model): Liveness {
  let result = computed.get(model);
  if (!result) computed.set(model, (result = solve(model)));
  return result;
}

function solve(model: Model): Liveness {
  const sound = model.wiring.filter(({ source }) => source.outline.isSound);
  const waiting: Waiting = new Array<undefined>(model.events.size).fill(undefined);
  const emitters = sound.filter(({ declares }) => declares.some(({ isBound }) => isBound));
  for (const { declares } of emitters)
    for (const { isBound, number } of declares) if (isBound) waiting[number] = [];

  // A Machine matters to the others only while it has an Event left to emit.
  const queue: Run[] = [];
  for (const wiring of emitters) {
    if (isUnhindered(wiring, waiting)) for (const event of wiring.declares) emit(event, waiting, queue);
    else queue.push(startRun(wiring));
    for (let run; (run = queue.pop());)
      while (run.unemitted > 0 && run.looked < run.opened.length) step(run, waiting, queue);
  }
  if (!waiting.some(Boolean)) return { neverEmitted: new Set(), machines: [] };

  // Now that it is known which Events occur, each Machine can run to its end alone.
  const machines = sound.map(startRun);
  for (const run of machines) while (run.looked < run.opened.length) step(run, waiting, queue);
  return {
    neverEmitted: new Set([...model.events.values()].filter(({ number }) => waiting[number])),
    machines,
  };
}

/**
 * All its Events can occur, all its States are reachable and no `otherwise` exit is disabled, so it takes every
 * Transition. That spares unpacking its graph.
 */
const isUnhindered = ({ uses, source }: Wiring, waiting: Waiting): boolean =>
  !uses.some((event) => event && waiting[event.number]) &&
  !source.outline.diagnostics.some(
    ({ code }) => code === "unreachable-state" || code === "ambiguous-transition",
  );

function startRun(wiring: Wiring): Run {
  const graph = getEnabledGraph(graphOf(wiring.source.outline));
  const unemitted = wiring.declares.reduce((sum, { isBound }) => sum + Number(isBound), 0);
  const run: Run = {
    wiring,
    graph,
    entered: new Uint8Array(graph.parents.length),
    opened: [],
    looked: 0,
    unemitted,
  };
  enter(graph, graph.start, run.entered, run.opened);
  return run;
}

function step(run: Run, waiting: Waiting, queue: Run[]): void {
  const { graph, wiring } = run;
  const transition = run.opened[run.looked++]!;
  const trigger = wiring.uses[graph.triggers[transition]!];
  const waiters = trigger && waiting[trigger.number];
  if (waiters) return void waiters.push({ run, transition });

  enter(graph, graph.enters[transition]!, run.entered, run.opened);
  for (let at = graph.firstEmission[transition]!; at < graph.firstEmission[transition + 1]!; at++)
    if (emit(wiring.declares[graph.emissions[at]!]!, waiting, queue)) run.unemitted--;
}

/** Wakes the Transitions that wait for an Event. False when it could occur already. */
function emit({ number }: DeclaredEvent, waiting: Waiting, queue: Run[]): boolean {
  const released = waiting[number];
  if (!released) return false;
  waiting[number] = undefined;
  for (const { run, transition } of released) {
    run.opened.push(transition);
    queue.push(run);
  }
  return true;
}
