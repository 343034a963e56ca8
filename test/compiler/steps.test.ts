import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createMachine, getInitialSnapshot, getNextSnapshot } from "xstate";
import { findPaths } from "../../compiler/analysis/find-paths.ts";
import { CONDITIONAL, EXACT, OTHERWISE } from "../../compiler/analysis/graph.ts";
import { reachableStates } from "../../compiler/analysis/reachable-states.ts";
import { coveringWalks } from "../../compiler/analysis/scenarios.ts";
import { MachineFollower } from "../../compiler/conformance/machine-follower.ts";
import { writeScxml, writeXState } from "../../compiler/notations/notations.ts";
import { verifyModel } from "../../compiler/verify/verify-model.ts";
import { compileFiles, expectDiagnostics, loanOf } from "../support/compile-files.ts";
import { listReactions, randomSystem } from "../support/naive-system.ts";
import { allExitsOf, lineageOf, SEEDED, startOf } from "../support/random-machines.ts";
import { createRandom } from "../support/random.ts";

test.for([
  ["emits `A`.", EXACT],
  ["always", EXACT],
  ["Always; the desk prints a receipt; emits `A`.", EXACT],
  ["<!-- checked --> always.", EXACT],
  ["otherwise", OTHERWISE],
  ["ELSE, emits `A`", OTHERWISE],
  ["otherwise - it is late", OTHERWISE],
  ["otherwise。", OTHERWISE],
  ["always on weekdays", CONDITIONAL],
  ["always-on members only", CONDITIONAL],
  ["elsewhere.", CONDITIONAL],
  ["emits `A`; always", CONDITIONAL],
  ["the desk prints a receipt", CONDITIONAL],
])("classifies the prose %j as kind %i", ([prose, kind]) =>
  expect(
    loanOf(`### Out (initial)\n- \`member.RETURN\` → Out: ${prose}\n## Events\n### A`).graph.kinds,
  ).toEqual([kind]),
);

describe("analyze", () => {
  test("reports exact exits that differ in target or emissions, whatever their clauses", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`member.RETURN\` → Closed: emits \`A\`.
      - \`member.RETURN\` → Out
         ^^^^^^^^^^^^^ ambiguous-transition: leads to both
      - \`member.BORROW\` → Out: always; emits \`A\`.
      - \`member.BORROW\` → Out
         ^^^^^^^^^^^^^ ambiguous-transition: different emissions
      - \`A\` → Out: if it is late.
      - \`A\` → Out: otherwise
      - \`A\` → Closed: else
         ^ ambiguous-transition: leads to both
      ### Closed (final)
      ## Events
      ### A
    `));

  test("does not follow an `otherwise` exit beside an exact one", () =>
    expectDiagnostics(`
      ### Out (initial)
          ^^^ trap
      - \`member.RETURN\` → Out
      - \`member.RETURN\` → Closed: otherwise; emits \`A\`.
         ^^^^^^^^^^^^^ ambiguous-transition: is never taken
      - \`A\` → Out
      ### Closed (final)
          ^^^^^^ unreachable-state: Nothing leads
      ## Events
      ### A
          ^ never-emitted
    `));

  test("reports `if` in the description of an exact Transition", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`member.RETURN\` → Out: always, unless late
                               ^^^^^^^^^^^^^^^^^^^ ignored-clause: \`unless\` is not a condition
      - \`member.BORROW\` → Out: always; sends the \`if\` header to verify it.
    `));

  test("offers `trama-ignore` for a State that instances are created in", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`member.RETURN\` → Out
      ### Imported
          ^^^^^^^^ unreachable-state: created in it, write \`<!-- trama-ignore unreachable-state
      - \`member.RETURN\` → Out
    `));
});

test("reachability, paths and scenarios take exactly the steps of the naive explorer", () =>
  fc.assert(
    fc.property(randomSystem, (system) => {
      const [states] = system.machines;
      const { graph } = compileFiles(system.files).model.machines.get("m0").document();
      const listTargets = (leaf) =>
        allExitsOf(leaf).flatMap((exit) =>
          listReactions(system, 0, leaf, system.eventOf(exit)).map(({ to }) => to),
        );
      const leaves = new Set([startOf(states)]);
      for (const leaf of leaves) for (const target of listTargets(leaf)) leaves.add(target);
      const entered = [...leaves].flatMap(lineageOf);
      const expected = states.map((state) => entered.includes(state));
      expect([...reachableStates(graph)].map(Boolean)).toEqual(expected);
      expect(states.map((_, index) => findPaths(graph, graph.start, index, 1).paths.length > 0)).toEqual(
        expected,
      );
      const walked = coveringWalks(graph).flatMap((walk) => walk.map((exit) => states[graph.enters[exit]]));
      expect(new Set([startOf(states), ...walked])).toEqual(leaves);
    }),
    SEEDED,
  ));

test("verify has explored every configuration at rest that a conforming log reaches", async () => {
  let stayCount = 0;
  await fc.assert(
    fc.property(randomSystem, fc.nat(), (system, seed) => {
      const { machines, free, eventOf, outcomesOf } = system;
      const { model } = compileFiles(system.files);
      const pickItem = createRandom(seed).pick;
      const leaves = machines.map(startOf);

      /** Logs any line that `trace` accepts, and returns what the Transition that it credits may emit. */
      function logLine(machine: number, event: string) {
        const conformingLines = machines[machine].flatMap((leaf) => {
          if (leaf.children.length > 0) return [];
          const follower = new MachineFollower(model.machines.get(`m${machine}`).document());
          const { allowed } = follower.follow(follower.positionIn(leaves[machine].name), event, leaf.name);
          const exits = machines[machine]
            .flatMap((state) => state.exits)
            .filter((_, exit) => follower.seen[exit]);
          return allowed ? [] : { leaf, exits };
        });
        const { leaf, exits } = pickItem(conformingLines);
        if (exits.length === 0 && allExitsOf(leaf).some((exit) => eventOf(exit) === event)) stayCount++;
        leaves[machine] = leaf;
        return exits.length === 0 ? [] : pickItem(outcomesOf(pickItem(exits), machine));
      }

      const rules = new Set<string>();
      for (let round = 0; round < 8; round++) {
        const queue = [pickItem(free)];
        for (const event of queue) {
          fc.pre(queue.length < 30);
          for (const machine of machines.keys()) queue.push(...logLine(machine, event));
        }
        const refs = leaves.map(({ name }, machine) => `\`m${machine}/${name}\``);
        rules.add(`- never ${[refs[0], ...refs].join(" and ")}\n`);
      }
      const withRules = compileFiles({
        ...system.files,
        "model/system.md": `# Random\n${[...rules].join("")}`,
      });
      const { violated, unfinished } = verifyModel(withRules.model, { maxStates: 20_000 });
      fc.pre(unfinished.length === 0);
      expect(violated).toHaveLength(rules.size);
    }),
    SEEDED,
  );
  expect(stayCount).toBeGreaterThan(30);
});

test("an export can stay put, and takes `otherwise` last", () => {
  const loan = loanOf(`
    ### Out (initial)
    - \`member.WITHDRAW\` → Closed: if it is allowed
    - \`member.RETURN\` → Damaged: otherwise
    - \`member.RETURN\` → Closed: if it is whole
    ### Damaged (final)
    ### Closed (final)
  `);
  const { text, notes } = writeXState([loan]);
  const sendEvent = (type: string, holds: boolean) => {
    const guards = { "if it is allowed": () => holds, "if it is whole": () => holds };
    const logic = createMachine(JSON.parse(text), { guards });
    return getNextSnapshot(logic, getInitialSnapshot(logic), { type }).value;
  };
  expect(
    [true, false].flatMap((holds) => [
      sendEvent("member.WITHDRAW", holds),
      sendEvent("member.RETURN", holds),
    ]),
  ).toEqual(["Closed", "Closed", "Out", "Damaged"]);
  expect(notes).toEqual([expect.stringContaining("`if it is allowed` and `if it is whole`")]);
  expect(writeScxml([loan]).text.match(/(?:cond|target)="[^"]*"/g)).toEqual([
    'cond="if it is allowed"',
    'target="Closed"',
    'cond="if it is whole"',
    'target="Closed"',
    'target="Damaged"',
  ]);
});
