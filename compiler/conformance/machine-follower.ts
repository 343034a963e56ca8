import { isLeaf, leavesOf, lineage, NONE } from "../analysis/graph.ts";
import { getSteps } from "../analysis/steps.ts";
import type { Machine } from "../document.ts";
import { stateKey } from "../names.ts";

/** The leaves that an instance may be in, as far as its log tells. */
export interface Position {
  /** The innermost State that holds them all, or what the log said if none does. */
  readonly name: string;
  readonly leaves: readonly number[];
  /** By Event and logged State, what such a line came to before. */
  readonly verdicts: Map<string, Map<string, Verdict>>;
}

export interface Verdict {
  readonly next: Position;
  /** With its owner; and the logged State, as the Model spells it. */
  readonly event: string;
  readonly actual: string;
  /** Where the Model allows the Event to lead. Nothing when the line conforms. */
  readonly allowed: readonly string[] | undefined;
  /** Those of them that a Transition enters; the others are where it could have stayed. */
  readonly targets?: readonly string[];
}

/** A log of ever new names must not fill the memory. */
const MOST_REMEMBERED = 50_000;

/** Judges one Machine's lines. A line like an earlier one costs two lookups. */
export class MachineFollower {
  readonly machine: Machine;

  readonly start: Position;
  /** 1 for each Transition that a conforming line may have taken. */
  readonly seen: Uint8Array;
  readonly instances = new Map<unknown, Position>();
  /** Once one of its lines was cut off: the instances that have had a line since. */
  heardFrom: Set<unknown> | undefined;
  private readonly states: ReadonlyMap<string, number>;
  private readonly positions = new Map<string, Position>();
  private remembered = 0;

  constructor(machine: Machine) {
    this.machine = machine;
    this.states = new Map(machine.states.map(({ name }, index) => [stateKey(name), index]));
    this.seen = new Uint8Array(machine.transitions.length);
    this.start = this.positionOf([machine.graph.start]);
  }

  /** Nothing for a State that the Machine does not have. */
  positionIn(logged: string): Position | undefined {
    const state = this.find(logged);
    return state === NONE ? undefined : this.positionOf(leavesOf(this.machine.graph, state));
  }

  follow(position: Position, event: string, logged: string): Verdict {
    const known = position.verdicts.get(event)?.get(logged);
    if (known) return known;
    const verdict = this.judge(position, event, logged);
    const { verdicts } = position;
    if (this.remembered++ < MOST_REMEMBERED)
      (verdicts.get(event) ?? verdicts.set(event, new Map()).get(event)!).set(logged, verdict);
    return verdict;
  }

  private find(logged: string): number {
    return this.states.get(stateKey(logged.normalize().trim().replace(/\s+/g, " "))) ?? NONE;
  }

  private judge({ leaves }: Position, written: string, logged: string): Verdict {
    const { id, graph, states, uses } = this.machine;
    const event = written.includes(".") ? written : `${id}.${written}`;
    const state = this.find(logged);
    const fits = (leaf: number): boolean => lineage(graph, leaf).includes(state);
    const possible = new Set<number>();
    const targets = new Set<string>();
    const trigger = uses.indexOf(event);
    for (const leaf of leaves) {
      for (const { exit } of getSteps(graph, leaf, trigger)) {
        const nextLeaf = exit === undefined ? leaf : graph.enters[exit]!;
        possible.add(nextLeaf);
        if (exit === undefined) continue;
        targets.add(states[nextLeaf]!.name);
        if (fits(nextLeaf)) this.seen[exit] = 1;
      }
    }
    const fitting = [...possible].filter(fits);
    const actual = states[state]?.name ?? logged;
    if (fitting.length > 0) return { next: this.positionOf(fitting), event, actual, allowed: undefined };
    // After a State that the Model lacks, the instance may be anywhere.
    const next = this.positionIn(logged) ?? {
      name: logged,
      leaves: [...states.keys()].filter((each) => isLeaf(graph, each)),
      verdicts: new Map(),
    };
    return {
      next,
      event,
      actual,
      allowed: [...possible].map((leaf) => states[leaf]!.name),
      targets: [...targets],
    };
  }

  private positionOf(unsorted: readonly number[]): Position {
    const { graph, states } = this.machine;
    const leaves = unsorted.toSorted((a, b) => a - b);
    const key = leaves.join();
    if (!this.positions.has(key)) {
      const last = lineage(graph, leaves.at(-1)!);
      const around = lineage(graph, leaves[0]!).find((state) => last.includes(state));
      const name =
        around === undefined ? leaves.map((leaf) => states[leaf]!.name).join(" / ") : states[around]!.name;
      this.positions.set(key, { name, leaves, verdicts: new Map() });
    }
    return this.positions.get(key)!;
  }
}
