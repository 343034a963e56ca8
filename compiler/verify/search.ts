import { lineage, NONE } from "../analysis/graph.ts";
import type { DeclaredEvent } from "../model.ts";
import { Configurations } from "./configurations.ts";
import { Delivery, type Budget, type Listener } from "./delivery.ts";
import type { Question } from "./questions.ts";
import type { Move, Tables } from "./tables.ts";
import { Waits } from "./waits.ts";

/** Where something was found: in a configuration at rest, or part-way through a free Event from there. */
export interface Witness {
  readonly configuration: number;
  readonly last?: { readonly event: number; readonly moves: readonly Move[] };
}

type Asked<Kind> = Extract<Question, { kind: Kind }>;

/** A free Event that a Machine in some leaf is on. `move` is its one Transition, if that sets nothing else off. */
interface Opening {
  readonly event: number;
  readonly move: Move | undefined;
  readonly mayStay: boolean;
}

const REPORT_EVERY = 0xffff;

/** Visits a group's configurations at rest, nearest first, so that each first witness has a shortest trace. */
export class Search implements Listener {
  readonly tables: Tables;
  readonly questions: readonly Question[];
  readonly budget: Budget;

  readonly configurations: Configurations;
  readonly delivery: Delivery;
  readonly violated = new Map<Asked<"never">, Witness>();
  readonly lostEvents = new Map<number, Witness>();
  readonly loops = new Map<number, Witness & { readonly overflows: boolean }>();

  private readonly rules: { question: Asked<"never">; terms: { machine: number; isIn: boolean[] }[] }[];
  private readonly watched: { machine: number; isWaiting: boolean[] }[];
  private readonly watchOf: Int32Array;
  private readonly waits: Waits;
  private readonly mayBeLost: ReadonlySet<number>;
  private readonly hasCycles: boolean;
  /** By Machine and leaf. */
  private readonly openings: Opening[][][];
  private areWaitsSettled = false;
  private current = 0;
  private free = NONE;

  constructor(
    tables: Tables,
    questions: readonly Question[],
    cyclic: ReadonlySet<DeclaredEvent>,
    budget: Budget,
  ) {
    this.tables = tables;
    this.questions = questions;
    this.budget = budget;
    const { slots, events, receivers } = tables;
    const machines = new Map(slots.map(({ member }, machine) => [member, machine]));
    const asked = <Kind>(kind: Kind) =>
      questions.filter((question) => question.kind === kind) as Asked<Kind>[];
    this.rules = asked("never" as const).map((question) => ({
      question,
      terms: question.seeds.map((seed, at) => {
        const machine = machines.get(seed)!;
        return {
          machine,
          isIn: slots[machine]!.leaves.map((leaf) =>
            lineage(seed.graph, leaf).includes(question.states[at]!),
          ),
        };
      }),
    }));
    this.watchOf = new Int32Array(slots.length).fill(NONE);
    this.watched = asked("stuck" as const).map(({ seeds, waiting }, watch) => {
      const machine = machines.get(seeds[0]!)!;
      const leaves = new Set(waiting);
      this.watchOf[machine] = watch;
      return { machine, isWaiting: slots[machine]!.leaves.map((leaf) => leaves.has(leaf)) };
    });
    this.waits = new Waits(this.watched.length);
    const questioned = new Set(asked("lost" as const).map(({ event }) => event));
    this.mayBeLost = new Set([...events.keys()].filter((event) => questioned.has(events[event]!)));
    this.hasCycles = asked("livelock").length > 0;

    this.openings = slots.map(({ leaves }) => leaves.map(() => []));
    events.forEach(({ isBound }, event) => {
      for (const { machine, moves } of isBound ? [] : receivers[event]!)
        moves.forEach((all, leaf) => {
          if (!all) return;
          const mayStay = all.at(-1)?.stays === true;
          const isPlain = all.length === (mayStay ? 2 : 1) && all[0]!.queues.length === 0;
          this.openings[machine]![leaf]!.push({ event, move: isPlain ? all[0] : undefined, mayStay });
        });
    });
    this.delivery = new Delivery(
      tables,
      Uint8Array.from(events, (event) => Number(cyclic.has(event))),
      budget,
    );
    this.configurations = new Configurations(tables.wordSizes);
    for (const { member, places, word, stride } of slots)
      this.delivery.words[word]! += places[member.graph.start]! * stride;
    this.configurations.add(this.delivery.words, NONE);
  }

  /** Gives whether every question was answered within the budget. */
  run(onProgress?: (visited: number) => void): boolean {
    const { configurations, delivery, budget, watched, waits, openings } = this;
    const { words, leaves } = delivery;
    const width = words.length;
    const eventCount = this.tables.events.length;
    /** By free Event: the last configuration that was open to it, whether it is plain there, and where it then leads. */
    const openAt = new Int32Array(eventCount).fill(NONE);
    const isPlain = new Uint8Array(eventCount);
    const firstMayStay = new Uint8Array(eventCount);
    const targets = this.tables.events.map(({ isBound }) => new Int32Array(isBound ? 0 : width));
    const open = new Int32Array(eventCount);

    for (let current = 0; current < configurations.count; current = ++this.current) {
      if ((current & REPORT_EVERY) === REPORT_EVERY) onProgress?.(current);
      this.load(current);
      if (this.rules.length > 0) this.checkRules();
      if (
        this.rules.length + watched.length === 0 &&
        !this.hasCycles &&
        this.lostEvents.size === this.mayBeLost.size
      )
        return true;
      for (let watch = 0; watch < watched.length; watch++) {
        const { machine, isWaiting } = watched[watch]!;
        if (isWaiting[leaves[machine]!]) waits.setWaiting(current, watch, true);
      }

      let openCount = 0;
      for (let machine = 0; machine < leaves.length; machine++) {
        const own = openings[machine]![leaves[machine]!]!;
        for (let at = 0; at < own.length; at++) {
          const { event, move, mayStay } = own[at]!;
          const target = targets[event]!;
          if (openAt[event] !== current) {
            openAt[(open[openCount++] = event)] = current;
            isPlain[event] = 1;
            firstMayStay[event] = Number(mayStay);
            for (let word = 0; word < width; word++) target[word] = words[word]!;
          } else if (mayStay || firstMayStay[event]) {
            // A sole receiver that stays put reaches nothing new. Among several, each combination does.
            isPlain[event] = 0;
          }
          if (move) target[move.word]! += move.delta;
          else isPlain[event] = 0;
        }
      }
      budget.steps -= leaves.length;
      for (let at = 0; at < openCount && budget.steps >= 0; at++) {
        const event = open[at]!;
        if (isPlain[event]) this.reach(targets[event]!);
        else delivery.deliver((this.free = event), this);
      }
      const isWhole = budget.steps >= 0 && configurations.count <= budget.configurations;
      if (watched.length > 0) waits.finish(current, isWhole);
      if (!isWhole) return false;
    }
    return true;
  }

  /**
   * For each watched Machine and leaf, the first of `candidates` in which it waits there for ever. `candidates`
   * are the configurations of this search, or of another with the same layout.
   */
  findStuck(candidates: Configurations): { machine: number; leaf: number; witness: Witness }[] {
    const { watched, waits, configurations } = this;
    const { words } = this.delivery;
    if (watched.length === 0) return [];
    if (!this.areWaitsSettled) waits.settle(configurations.count);
    this.areWaitsSettled = true;
    const matches = [];
    const reported = watched.map(() => new Set<number>());
    for (let configuration = 0; configuration < candidates.count; configuration++) {
      candidates.read(configuration, words);
      const number = candidates === configurations ? configuration : configurations.findNumber(words);
      for (let watch = 0; number !== NONE && watch < watched.length; watch++) {
        if (!waits.isStuck(number, watch)) continue;
        const { machine } = watched[watch]!;
        const { word, stride, leaves } = this.tables.slots[machine]!;
        const leaf = leaves[Math.floor(words[word]! / stride) % leaves.length]!;
        if (!reported[watch]!.has(leaf)) matches.push({ machine, leaf, witness: { configuration } });
        reported[watch]!.add(leaf);
      }
    }
    return matches;
  }

  /** The free Events that some Machine is on in the loaded configuration, in the order that `run` tries them. */
  listEnabledEvents(): Set<number> {
    const { leaves } = this.delivery;
    return new Set(
      this.openings.flatMap((byLeaf, machine) => byLeaf[leaves[machine]!]!.map(({ event }) => event)),
    );
  }

  load(configuration: number): void {
    this.configurations.read(configuration, this.delivery.words);
    this.delivery.decode();
  }

  rested(): void {
    this.reach(this.delivery.words);
  }

  moved(machine: number): void {
    const watch = this.watchOf[machine]!;
    if (watch !== NONE) this.waits.setWaiting(this.current, watch, false);
  }

  lost(event: number): void {
    if (this.mayBeLost.has(event) && !this.lostEvents.has(event)) this.lostEvents.set(event, this.here());
  }

  looped(event: number, overflows: boolean): void {
    if (!this.loops.has(event)) this.loops.set(event, { ...this.here(), overflows });
  }

  private here(): Witness {
    const { taken, takenCount } = this.delivery;
    return { configuration: this.current, last: { event: this.free, moves: taken.slice(0, takenCount) } };
  }

  private reach(words: Int32Array): void {
    const { configurations, budget } = this;
    const { count } = configurations;
    const number = configurations.add(words, this.current);
    // What is kept costs more, so that the budget also bounds memory.
    budget.steps -= number === count ? 8 * words.length : words.length;
    if (configurations.count > budget.configurations) budget.steps = Math.min(budget.steps, -1);
    if (this.watched.length === 0 || number === this.current) return;
    this.waits.addEdge(this.current, number);
    budget.steps -= 16;
  }

  private checkRules(): void {
    const { leaves } = this.delivery;
    for (let at = this.rules.length - 1; at >= 0; at--) {
      const { question, terms } = this.rules[at]!;
      let term = 0;
      while (term < terms.length && terms[term]!.isIn[leaves[terms[term]!.machine]!]) term++;
      if (term < terms.length) continue;
      this.violated.set(question, { configuration: this.current });
      this.rules.splice(at, 1);
    }
  }
}
