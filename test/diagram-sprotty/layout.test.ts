import * as fc from "fast-check";
import { expect, test } from "vitest";
import { buildDiagram } from "../../diagram-sprotty/build-diagram.ts";
import { fold } from "../../diagram-sprotty/fold.ts";
import { ancestry, nodesById } from "../../diagram-sprotty/diagram.ts";
import { elkGraph, readLayout } from "../../diagram-sprotty/layout.ts";
import { nodeCaption } from "../../diagram-sprotty/captions.ts";
import { runElk } from "../../diagram-sprotty/run-elk.ts";
import { simpleLayout } from "../../diagram-sprotty/simple-layout.ts";
import { compileFiles, LOAN } from "../support/compile-files.ts";
import { randomStates, SEEDED, textOf } from "../support/random-machines.ts";

const SLACK = 0.2;
const overlap = (a, b) =>
  a.x + SLACK < b.x + b.width &&
  b.x + SLACK < a.x + a.width &&
  a.y + SLACK < b.y + b.height &&
  b.y + SLACK < a.y + a.height;
const holds = (outer, { x, y, width = 0, height = 0 }, slack = SLACK) =>
  x >= outer.x - slack &&
  y >= outer.y - slack &&
  x + width <= outer.x + outer.width + slack &&
  y + height <= outer.y + outer.height + slack;

function faultsOf(diagram, layout) {
  const byId = nodesById(diagram);
  const boxes = new Map(diagram.nodes.map(({ id }, index) => [id, layout.nodes[index]]));
  const isParent = (id) => diagram.nodes.some(({ parent }) => parent === id);
  const labels = layout.edges.flatMap(({ label }) => label ?? []);
  const faults = [];
  for (const node of diagram.nodes) {
    const box = boxes.get(node.id);
    const around = node.parent
      ? boxes.get(node.parent)
      : { x: 0, y: 0, width: layout.width, height: layout.height };
    if (!holds(around, box)) faults.push(`${node.id} is outside its parent`);
    if (box.width < nodeCaption(node).width) faults.push(`${node.id} is narrower than its name`);
    for (const { id } of diagram.nodes) {
      const isKin = ancestry(byId, id).includes(node.id) || ancestry(byId, node.id).includes(id);
      if (!isKin && overlap(box, boxes.get(id))) faults.push(`${node.id} is on ${id}`);
    }
    const taken = isParent(node.id) ? { ...box, height: nodeCaption(node).height + 10 } : box;
    if (labels.some((label) => overlap(label, taken))) faults.push(`a label is on ${node.id}`);
  }
  if (labels.some((a) => labels.some((b) => a !== b && overlap(a, b)))) faults.push("labels overlap");
  diagram.edges.forEach(({ id, source, target }, index) => {
    const { points } = layout.edges[index];
    if (!holds(boxes.get(source), points[0], 2) || !holds(boxes.get(target), points.at(-1), 2))
      faults.push(`${id} does not touch its States`);
  });
  return faults;
}

test.each([
  ["ELK", async (graph) => readLayout(await runElk(graph))],
  ["the fallback", simpleLayout],
])(
  "with %s nothing overlaps, children lie in their parents, and arrows touch their States",
  { timeout: 90_000 },
  (_, layOut) =>
    fc.assert(
      fc.property(randomStates(12), fc.boolean(), async (states, isFolded) => {
        for (const state of states) if (state.children.length % 2) state.name += " with a long name";
        const text = textOf(
          states,
          ({ target, trigger }) =>
            `\`member.RETURN\` → ${target.name}: ${"if so ".repeat(trigger % 20)}${trigger}`,
        );
        const whole = buildDiagram(
          { model: compileFiles({ [LOAN]: text }).model, warnings: [], drifts: [] },
          "loan",
        );
        expect(whole.nodes.filter(({ kind }) => kind === "state")).toHaveLength(states.length);
        const parents = whole.nodes.flatMap(({ parent }) => parent ?? []);
        const diagram = fold(whole, new Set(isFolded ? parents.slice(-1) : []));
        expect(faultsOf(diagram, await layOut(elkGraph(diagram)))).toEqual([]);
      }),
      { ...SEEDED, numRuns: 100 },
    ),
);
