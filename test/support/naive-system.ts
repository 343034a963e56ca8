// The meaning of `verify`, written as plainly as it can be: the whole System at once, with strings for keys.
import * as fc from "fast-check";
import { expect } from "vitest";
import { allExitsOf, leafOf, lineageOf, randomStates, startOf, textOf } from "./random-machines.ts";

const FREE = ["member.BORROW", "member.RETURN", "member.WITHDRAW"];
/** What a clause says, and what it may emit. */
const CLAUSES = [
  ["A", [["A"]]],
  ["B", [["B"]]],
  ["A", [["A"]]],
  ["B and A", [["B", "A"]]],
  ["A or B", [["A"], ["B"]]],
] as const;

/** The prose before a clause, and the kind of Transition that it makes. */
const CONDITIONS = [
  ["", "exact"],
  ["if it is due", "conditional"],
  ["otherwise", "otherwise"],
  ["", "exact"],
  ["always tries", "conditional"],
  ["Always, with a receipt", "exact"],
  ["else", "otherwise"],
] as const;

export const randomSystem = fc
  .tuple(
    fc.array(randomStates(5), { minLength: 1, maxLength: 4 }),
    fc.array(fc.array(fc.nat(1000), { minLength: 4, maxLength: 6 }), { maxLength: 2 }),
    fc.array(fc.constantFrom(...CONDITIONS), { maxLength: 7 }),
  )
  .map(([machines, picks, conditions]) => {
    const exits = machines.map((states) => states.flatMap((state) => state.exits));
    const getCondition = (exit) =>
      conditions[exits.flat().indexOf(exit) % conditions.length] ?? CONDITIONS[0];
    const events = [...FREE, ...machines.flatMap((_, index) => [`m${index}.A`, `m${index}.B`])];
    const eventOf = ({ trigger }) => events[trigger % events.length];
    const clauseOf = ({ emits }) => (emits === null ? undefined : CLAUSES[emits % CLAUSES.length]);
    const rules = picks.map((numbers) =>
      [0, 2, 4]
        .filter((at) => at + 1 < numbers.length)
        .map((at) => {
          const machine = numbers[at] % machines.length;
          return { machine, state: machines[machine][numbers[at + 1] % machines[machine].length] };
        }),
    );
    const item = (exit) => {
      const prose = [getCondition(exit)[0], clauseOf(exit) && `emits ${clauseOf(exit)[0]}`]
        .filter(Boolean)
        .join("; ");
      return `\`${eventOf(exit)}\` → ${exit.target.name}${prose && `: ${prose}`}`;
    };
    const ruleLines = rules.map(
      (terms) =>
        `- never ${terms.map(({ machine, state }) => `\`m${machine}/${state.name}\``).join(" and ")}\n`,
    );
    const files = {
      "model/system.md": `# Random\n${ruleLines.join("")}`,
      ...Object.fromEntries(
        machines.map((states, index) => [`model/lending/m${index}.md`, textOf(states, item, ["A", "B"])]),
      ),
    };
    const outcomesOf = (exit, machine: number): string[][] =>
      (clauseOf(exit)?.[1] ?? [[]]).map((names) => names.map((name) => `m${machine}.${name}`));
    const bound = new Set(
      exits.flatMap((own, machine) => own.flatMap((exit) => outcomesOf(exit, machine).flat())),
    );
    const received = new Set(exits.flat().map(eventOf));
    return {
      machines,
      rules,
      files,
      eventOf,
      outcomesOf,
      getKind: (exit) => getCondition(exit)[1],
      bound,
      received,
      free: events.filter((event) => !bound.has(event)),
    };
  });

const keyOf = (leaves, queue = []) => `${leaves.map(({ name }) => name)} ${queue}`;

/** What a Machine in `leaf` can do on `event`; empty without an exit on it. It shares no code with the compiler. */
export function listReactions({ eventOf, outcomesOf, getKind }, machine: number, leaf, event: string) {
  const exits = allExitsOf(leaf).filter((exit) => eventOf(exit) === event);
  const hasKind = (kind: string) => exits.some((exit) => getKind(exit) === kind);
  const reactions = exits
    .filter((exit) => getKind(exit) !== "otherwise" || !hasKind("exact"))
    .flatMap((exit) =>
      outcomesOf(exit, machine).map((emits) => ({
        to: leafOf(exit.target),
        emits,
        stays: false,
        conditional: getKind(exit) !== "exact" && hasKind("conditional"),
      })),
    );
  const mayStay = hasKind("conditional") && !hasKind("exact") && !hasKind("otherwise");
  return mayStay ? [...reactions, { to: leaf, emits: [], stays: true, conditional: true }] : reactions;
}

/** The configurations at rest, nearest first, when `exactMachines` take no step that rests on prose. `undefined` on a livelock. */
function exploreConfigurations(system, exactMachines: Set<number>) {
  const { machines, bound, received, free } = system;
  let momentCount = 0;
  const createNode = (leaves, distance: number) => ({
    leaves,
    distance,
    next: new Set<string>(),
    movers: new Set<number>(),
    lostEvents: new Set<string>(),
  });
  const start = machines.map(startOf);
  const nodes = new Map([[keyOf(start), createNode(start, 0)]]);

  for (const node of nodes.values()) {
    const onPath = new Set<string>();
    const done = new Set<string>();
    /** Returns false on a livelock. */
    function deliver(leaves, queue: string[]) {
      const key = keyOf(leaves, queue);
      if (queue.length === 0) {
        node.next.add(key);
        if (!nodes.has(key)) nodes.set(key, createNode(leaves, node.distance + 1));
        return true;
      }
      if (onPath.has(key) || queue.length > 70) return false;
      // Too much for so plain a search.
      fc.pre(onPath.size < 300 && ++momentCount < 20_000);
      if (done.has(key)) return true;
      onPath.add(key);
      const [event, ...rest] = queue;
      let branches = [{ leaves, queue: rest }];
      let isReceived = false;
      leaves.forEach((leaf, machine) => {
        const reactions = listReactions(system, machine, leaf, event);
        if (reactions.length === 0) return;
        isReceived = true;
        if (reactions.some(({ stays }) => !stays)) node.movers.add(machine);
        branches = branches.flatMap((branch) =>
          reactions
            .filter(({ conditional }) => !conditional || !exactMachines.has(machine))
            .map(({ to, emits }) => ({
              leaves: branch.leaves.with(machine, to),
              queue: [...branch.queue, ...emits],
            })),
        );
      });
      if (!isReceived && bound.has(event) && received.has(event)) node.lostEvents.add(event);
      if (!branches.every((branch) => deliver(branch.leaves, branch.queue))) return false;
      onPath.delete(key);
      return done.add(key);
    }
    if (!free.every((event) => deliver(node.leaves, [event]))) return undefined;
  }
  return nodes;
}

/** `seeds` and every Machine whose clauses can reach them. */
function findInfluencers({ machines, eventOf, bound }, seeds: number[]) {
  const influencers = new Set(seeds);
  for (const machine of influencers)
    for (const event of machines[machine].flatMap(({ exits }) => exits.map(eventOf)))
      if (bound.has(event)) influencers.add(Number(event[1]));
  return influencers;
}

/** By finding, whether it is `possible` and the length of the trace that `verify` has to show. */
export function exploreNaively(system) {
  const { machines, rules, eventOf } = system;
  const nodes = exploreConfigurations(system, new Set());
  if (!nodes)
    return {
      hasLivelock: true,
      hasCertainLivelock: !exploreConfigurations(system, new Set(machines.keys())),
    };

  function listFindings(key: string, { leaves, distance, lostEvents }) {
    const future = new Set([key]);
    for (const futureKey of future) for (const next of nodes.get(futureKey).next) future.add(next);
    const stuck = leaves.flatMap((leaf, machine) => {
      const canEnd = machines[machine].some(({ final, parent }) => final && !parent);
      const canMove = [...future].some((futureKey) => nodes.get(futureKey).movers.has(machine));
      return canEnd && !leaf.final && allExitsOf(leaf).length > 0 && !canMove
        ? { name: `stuck m${machine}/${leaf.name}`, length: distance, seeds: [machine] }
        : [];
    });
    const violated = rules.flatMap((terms, index) =>
      terms.every(({ machine, state }) => lineageOf(leaves[machine]).includes(state))
        ? { name: `never ${index + 2}`, length: distance, seeds: terms.map(({ machine }) => machine) }
        : [],
    );
    const lost = [...lostEvents].map((event) => ({
      name: `lost ${event}`,
      length: distance + 1,
      seeds: [...machines.keys()].filter((machine) =>
        machines[machine].some(({ exits }) => exits.some((exit) => eventOf(exit) === event)),
      ),
    }));
    return [...stuck, ...violated, ...lost];
  }
  const listAllFindings = (explored) => [...explored].flatMap(([key, node]) => listFindings(key, node));

  const findings = {};
  const certainFindingsByCone = {};
  for (const { name, length, seeds } of listAllFindings(nodes)) {
    const cone = findInfluencers(system, seeds);
    const certainFindings = (certainFindingsByCone[[...cone].sort().join()] ??= listAllFindings(
      exploreConfigurations(system, cone),
    ));
    const certain = certainFindings.find((candidate) => candidate.name === name);
    findings[name] ??= { possible: !certain, length: certain?.length ?? length };
  }
  return { hasLivelock: false, findings };
}

/** Takes a trace's steps in the Machines that it names, and expects to arrive at the finding. */
export function replay(system, trace, finding: string) {
  const { machines, rules, free } = system;
  const leaves = machines.map(startOf);
  const indexOf = (id: string) => Number(id.slice(1));
  const moving = [
    ...new Set<number>(trace.flatMap(({ steps }) => steps.map(({ machine }) => indexOf(machine)))),
  ].sort();
  const getReactions = (machine: number, event: string) =>
    listReactions(system, machine, leaves[machine], event);
  const [kind, subject] = finding.split(" ");

  for (const [index, { event: first, steps: allSteps }] of trace.entries()) {
    expect(free).toContain(first);
    const endsEarly = index === trace.length - 1 && (kind === "lost" || kind === "livelock");
    const steps = [...allSteps];
    const queue = [first];
    for (const event of queue) {
      const receivers = moving.filter((machine) => getReactions(machine, event).length > 0);
      if (
        endsEarly &&
        steps.length === 0 &&
        (kind === "livelock" || (event === subject && receivers.length === 0))
      )
        return;
      for (const machine of receivers) {
        const step = steps.shift();
        expect(step).toMatchObject({ machine: `m${machine}`, from: leaves[machine].name, event });
        leaves[machine] = getReactions(machine, event).find(
          ({ to, emits, stays, conditional }) =>
            `${to.name} ${emits} ${stays} ${conditional}` ===
            `${step.to} ${step.emits} ${step.stays} ${step.conditional}`,
        ).to;
        queue.push(...step.emits);
      }
    }
    expect([steps, endsEarly]).toEqual([[], false]);
  }
  if (kind === "stuck")
    expect(`${subject.split("/")[0]}/${leaves[indexOf(subject.split("/")[0])].name}`).toBe(subject);
  else
    for (const { machine, state } of rules[Number(subject) - 2])
      expect(lineageOf(leaves[machine])).toContain(state);
}
