import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/write-files.ts";
import {
  atLeast,
  atMost,
  measure,
  NODE_START,
  pause,
  peakMemory,
  printTable,
  say,
  scratch,
  TRAMA,
  type Case,
} from "./measure.ts";
import { openSpecCase, xstateCase } from "./peers.ts";
import { seededModel, type Shape } from "./seeded-model.ts";

const TARGETS = [
  { machines: 10, peer: 3.3, cold: 3.5, warm: 1.8, edited: 2.8 },
  { machines: 200, peer: 2, cold: 7.8, warm: 2.3, edited: 3.2 },
  { machines: 2000, peer: 2, cold: 19.8, warm: 5, edited: 6.5 },
];

export function seededProject(name: string, shape: Shape) {
  const cwd = join(scratch, name);
  const seeded = seededModel(shape);
  writeFiles(join(cwd, ".trama"), seeded.files);
  pause(100);
  return { cwd, seeded };
}

export const uncached = (cwd: string, ...args: string[]): Case => ({
  cwd,
  args: [TRAMA, ...args],
  before: () => rmSync(join(cwd, ".trama/local"), { recursive: true, force: true }),
});

export function benchAnalyze(withPeers: boolean) {
  const columns = TARGETS.map((target) => {
    say(`analyze, ${target.machines} Machines`);
    const { cwd, seeded } = seededProject(`analyze-${target.machines}`, target);
    const cold = uncached(cwd, "analyze", "--strict");
    const warm = { cwd, args: cold.args };
    const edit = () => {
      appendFileSync(join(cwd, ".trama/model/feature-0/machine-3.md"), "More.\n");
      pause(60);
    };
    const peers = withPeers ? { openSpec: openSpecCase(cwd, seeded), xstate: xstateCase(cwd, seeded) } : {};
    const ms = measure({ node: NODE_START, cold, warm, edited: { ...warm, before: edit }, ...peers }, 21);
    return {
      "`node -e 0`, ms": ms.node.toFixed(0),
      "Nothing cached, ms": ms.cold.toFixed(0),
      "Nothing cached, Node starts": atMost(ms.cold / ms.node, target.cold),
      "Nothing changed, Node starts": atMost(ms.warm / ms.node, target.warm),
      "One file edited, Node starts": atMost(ms.edited / ms.node, target.edited),
      ...(withPeers && {
        "Nothing cached: times faster than OpenSpec": atLeast(ms.openSpec / ms.cold, target.peer),
        "Nothing cached: times faster than XState": (ms.xstate / ms.cold).toFixed(1),
      }),
      "Peak memory, MiB": atMost(peakMemory(cold), 150),
    };
  });
  printTable(
    ["`analyze`; Machines:", ...TARGETS.map(({ machines }) => String(machines))],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
}

export function benchGrowth() {
  const shapes: [string, Shape, Shape][] = [
    ["20,000 Machines", { machines: 2000 }, { machines: 20_000 }],
    ["One Machine of 20,000 States", { machines: 1, states: 2000 }, { machines: 1, states: 20_000 }],
  ];
  const rows = shapes.map(([name, tenth, whole], index) => {
    say(name);
    const caseOf = (shape: Shape, part: string) =>
      uncached(seededProject(`growth-${index}-${part}`, shape).cwd, "analyze");
    const ms = measure({ tenth: caseOf(tenth, "tenth"), whole: caseOf(whole, "whole") }, 3);
    return [name, ms.whole.toFixed(0), atMost(ms.whole / ms.tenth, 12)];
  });
  printTable(["`analyze`, nothing cached", "ms", "Times a tenth of it"], rows);
}
