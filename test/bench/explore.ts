import { join } from "node:path";
import { repository } from "../../scripts/definitions.ts";
import { seededProject } from "./analyze.ts";
import { atMost, measure, NODE_START, printTable, say, TRAMA } from "./measure.ts";

const SHAPES = [
  ["200 Machines", { machines: 200, seed: 2 }],
  ["200 of 30 KB", { machines: 200, prose: 9, seed: 3 }],
  ["2,000 Machines", { machines: 2000, seed: 4 }],
] as const;

const TARGETS = { "`machine`": 3, "`state`": 3, "`event`": 3, "`paths`": 3, "`search`": 4 };

export function benchExplore() {
  const columns = SHAPES.map(([name, shape]) => {
    say(`exploring ${name}`);
    const { cwd, seeded } = seededProject(`explore-${shape.seed}`, shape);
    const states = [...seeded.files["model/feature-0/machine-7.md"].matchAll(/^###+ (\w[^(\n]*\d)/gm)].map(
      (match) => match[1],
    );
    const commands = {
      "`system`": ["system"],
      "`machine`": ["machine", "machine-7"],
      "`state`": ["state", `machine-7/${states[5]}`],
      "`event`": ["event", "machine-7.OPENED"],
      "`event` that every Machine receives": ["event", "user.ACTION_3"],
      "`paths`": ["paths", "machine-7", states[0], states[11]],
      "`gaps`": ["gaps", "machine-7"],
      "`search`": ["search", "manager", "stock"],
    };
    const cases = Object.fromEntries(
      Object.entries(commands).map(([row, args]) => [row, { cwd, args: [TRAMA, ...args] }]),
    );
    const sdk = `require(${JSON.stringify(join(repository, "dist/sdk.cjs"))}).openProject().analyze()`;
    const { node, ...ms } = measure(
      { node: NODE_START, ...cases, "`analyze` through the SDK": { cwd, args: ["-e", sdk] } },
      5,
    );
    return Object.fromEntries(
      Object.entries<number>(ms).map(([row, time]) => [
        row,
        name === SHAPES[0][0] && row in TARGETS
          ? atMost(time / node, TARGETS[row])
          : (time / node).toFixed(1),
      ]),
    );
  });
  printTable(
    ["Cache warm, Node starts", ...SHAPES.map(([name]) => name)],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
}
