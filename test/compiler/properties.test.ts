import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createMachine } from "xstate";
import { getShortestPaths } from "xstate/graph";
import { findPaths } from "../../compiler/analysis/find-paths.ts";
import { compile, overlay } from "../../compiler/compile.ts";
import { toProblems } from "../../compiler/reports/problem.ts";
import { isSourcePath } from "../../compiler/role.ts";
import { repository } from "../../scripts/definitions.ts";
import { seededModel } from "../bench/seeded-model.ts";
import { compileFiles, compileOnly, LOAN } from "../support/compile-files.ts";
import { filesOf } from "../support/projects.ts";
import {
  allExitsOf,
  leafOf,
  lineageOf,
  randomStates,
  scrambledText,
  SEEDED,
  startOf,
  textOf,
} from "../support/random-machines.ts";

const compileMachine = (states) =>
  compileFiles({ [LOAN]: textOf(states, ({ target }) => `\`member.RETURN\` → ${target.name}`) });

function subjects(compilation, kind: string) {
  expect(compilation.errors).toEqual([]);
  return compilation
    .warnings()
    .flatMap(({ code, subject }) => (code === kind ? [subject] : []))
    .sort();
}

const refs = (states, machine = "loan") => states.map(({ name }) => `${machine}/${name}`).sort();

function leavesFrom(leaf) {
  const reached = new Set([leaf]);
  for (const at of reached) for (const { target } of allExitsOf(at)) reached.add(leafOf(target));
  return reached;
}

test("reachability agrees with XState's graph", () =>
  fc.assert(
    fc.property(randomStates(), (states) => {
      // In XState a child's Transition hides its parent's on the same Event, so each gets an Event of its own.
      let events = 0;
      const configOf = (siblings) => ({
        initial: siblings.find(({ initial }) => initial)?.name,
        states: Object.fromEntries(
          siblings.map(({ name, final, exits, children }) => [
            name,
            {
              id: name,
              ...(final && { type: "final" }),
              on: Object.fromEntries(
                exits.map(({ target }) => [`E${events++}`, { target: `#${target.name}`, reenter: true }]),
              ),
              ...(children.length > 0 && configOf(children)),
            },
          ]),
        ),
      });
      const paths = getShortestPaths(createMachine(configOf(states.filter(({ parent }) => !parent))));
      const reached = new Set(paths.flatMap(({ state }) => JSON.stringify(state.value).match(/S\d+/g)));
      expect(subjects(compileMachine(states), "unreachable-state")).toEqual(
        refs(states.filter(({ name }) => !reached.has(name))),
      );
    }),
    SEEDED,
  ));

test("dead ends and traps agree with their definitions", async () => {
  let traps = 0;
  await fc.assert(
    fc.property(randomStates(), (states) => {
      const compilation = compileMachine(states);
      const leaves = states.filter(({ children }) => children.length === 0);
      expect(subjects(compilation, "dead-end")).toEqual(
        refs(leaves.filter((leaf) => !leaf.final && allExitsOf(leaf).length === 0)),
      );

      const opensTrap = (leaf) =>
        allExitsOf(leaf).length > 0 &&
        [...leavesFrom(leaf)].every(
          (other) => leavesFrom(other).has(leaf) && states.indexOf(other) >= states.indexOf(leaf),
        );
      const expected = states.some(({ final, parent }) => final && !parent)
        ? [...leavesFrom(startOf(states))].filter(opensTrap)
        : [];
      expect(subjects(compilation, "trap")).toEqual(refs(expected));
      traps += expected.length;
    }),
    { ...SEEDED, numRuns: 2000 },
  );
  expect(traps).toBeGreaterThan(50);
});

test("the fixed point agrees with iterating until nothing changes", async () => {
  let starved = 0;
  await fc.assert(
    fc.property(fc.array(randomStates(5), { minLength: 1, maxLength: 3 }), (machines) => {
      const eventOf = ({ trigger }) => `m${trigger % machines.length}.E${Math.floor(trigger / 7) % 2}`;
      const emissionOf = ({ emits }, index) => (emits === null ? undefined : `m${index}.E${emits % 2}`);
      const item = (index) => (exit) =>
        `\`${eventOf(exit)}\` → ${exit.target.name}${exit.emits === null ? "" : `: emits ${emissionOf(exit, index)}`}`;
      const compilation = compileFiles(
        Object.fromEntries(
          machines.map((states, index) => [
            `model/lending/m${index}.md`,
            textOf(states, item(index), ["E0", "E1"]),
          ]),
        ),
      );

      const unemitted = new Set(
        machines.flatMap((states, index) =>
          states.flatMap(({ exits }) => exits.flatMap((exit) => emissionOf(exit, index) ?? [])),
        ),
      );
      const live = machines.map((states) => new Set([startOf(states)]));
      for (let round = 0; round < 30; round++) {
        live.forEach((leaves, index) => {
          for (const exit of [...leaves]
            .flatMap(allExitsOf)
            .filter((each) => !unemitted.has(eventOf(each)))) {
            leaves.add(leafOf(exit.target));
            unemitted.delete(emissionOf(exit, index));
          }
        });
      }
      const expected = machines.flatMap((states, index) => {
        const entered = [...live[index]].flatMap(lineageOf);
        return refs(
          [...new Set([...leavesFrom(startOf(states))].flatMap(lineageOf))].filter(
            (state) => !entered.includes(state),
          ),
          `m${index}`,
        );
      });
      expect(subjects(compilation, "never-emitted")).toEqual([...unemitted].sort());
      expect(subjects(compilation, "starved-state")).toEqual(expected.sort());
      starved += expected.length;
    }),
    { ...SEEDED, numRuns: 1000 },
  );
  expect(starved).toBeGreaterThan(50);
});

test("paths are all the simple ones, shortest first, and say when there are more", () =>
  fc.assert(
    fc.property(randomStates(6), fc.nat(), fc.nat(), fc.integer({ min: 1, max: 30 }), (states, a, b, max) => {
      const [from, to] = [states[a % states.length], states[b % states.length]];
      const extend = (path) =>
        lineageOf(path.at(-1)).includes(to)
          ? [path]
          : allExitsOf(path.at(-1)).flatMap(({ target }) =>
              path.includes(leafOf(target)) ? [] : extend([...path, leafOf(target)]),
            );
      const starts = states.filter((state) => state.children.length === 0 && lineageOf(state).includes(from));
      const all = (from === to ? [[from]] : starts.flatMap((leaf) => extend([leaf]))).map((path) =>
        path.map((state) => states.indexOf(state)),
      );

      const { graph } = compileMachine(states).model.machines.get("loan").document();
      const { paths, limited } = findPaths(graph, states.indexOf(from), states.indexOf(to), max);
      const found = paths.map((path) => path.map(({ leaf }) => leaf));
      expect(limited).toBe(all.length > max);
      expect(found.map(({ length }) => length)).toEqual(
        all
          .map(({ length }) => length)
          .sort()
          .slice(0, max),
      );
      expect(all).toEqual(expect.arrayContaining(found));
      expect(new Set(paths.map((path) => JSON.stringify(path))).size).toBe(paths.length);
    }),
    { ...SEEDED, numRuns: 1000 },
  ));

function expectPlacesInText(compilation, files) {
  for (const { path, line, column, excerpt } of toProblems(
    [...compilation.errors, ...compilation.warnings()],
    (path) => files[path],
  )) {
    const source = (files[path.replace(".trama/", "")] ?? "").split(/\r\n?|\n/)[line - 1];
    expect(column, excerpt?.text).toBeLessThanOrEqual(source.length + 1);
  }
}

test.each(["shop", "flawed"])("examples/%s compiles when any file is cut at any line", (name) => {
  const files = Object.fromEntries(
    Object.entries(filesOf(`${repository}/examples/${name}/.trama`)).filter(([path]) => isSourcePath(path)),
  );
  const { sources } = compileOnly(files).model;
  for (const { path } of sources) {
    const lines = files[path].split("\n");
    for (const text of lines.flatMap((_, at) => [
      lines.slice(0, at).join("\n"),
      lines.slice(at).join("\n"),
    ])) {
      expectPlacesInText(compile(overlay(sources, new Map([[path, text]]))), { ...files, [path]: text });
    }
  }
});

test("any text compiles, with every diagnostic inside it", () =>
  fc.assert(
    fc.property(
      fc.constantFrom(LOAN, LOAN, "model/actors/member.md", "requirements/ui.md"),
      fc.constantFrom("", "# T\n## States\n### A (initial)\n"),
      scrambledText,
      (path, start, text) =>
        expectPlacesInText(compileFiles({ [path]: start + text }), {
          "model/actors/member.md": "".padEnd(200, `${" ".repeat(20)}\n`),
          [path]: start + text,
        }),
    ),
    { ...SEEDED, numRuns: 3000 },
  ));

test("a Machine of 20,000 States is analysed and searched without recursion", () => {
  const { errors, warnings, model } = compileOnly(
    seededModel({ machines: 1, states: 20_000, prose: 0.1 }).files,
  );
  expect([errors, warnings()]).toEqual([[], []]);
  const { paths, limited } = findPaths(model.machines.get("machine-0").document().graph, 0, 19_999, 20);
  expect([paths.length, limited]).toEqual([20, true]);
});
