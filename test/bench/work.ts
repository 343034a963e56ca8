import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom } from "../support/random.ts";
import { writeFiles } from "../support/write-files.ts";
import { seededProject } from "./analyze.ts";
import { atMost, env, measure, NODE_START, pause, printTable, say, TRAMA } from "./measure.ts";
import { sentences } from "./seeded-model.ts";

/** The usual size, which the targets are for, and ten times that. */
export const WORK_SHAPES = [
  { machines: 200, tasks: 1000, proposals: 50, hasTargets: true },
  { machines: 2000, tasks: 10_000, proposals: 500, hasTargets: false },
];

export const titleOf = ({ machines, tasks }) => `${machines} Machines, ${tasks} Tasks`;

/** A third of the Tasks are done, and there is an open Drift for every hundred. */
export function seededWork(
  name: string,
  { machines, tasks, proposals }: { machines: number; tasks: number; proposals: number },
) {
  const { cwd, seeded } = seededProject(name, { machines, seed: 5 });
  const random = createRandom(5);
  const anyState = () => {
    const index = random.below(machines);
    const text = seeded.files[`model/feature-${Math.floor(index / 10)}/machine-${index}.md`];
    return `machine-${index}/${random.pick([...text.matchAll(/^###+ (\w[^(\n]*\d)/gm)])[1]}`;
  };
  const cards = (count: number, path: (id: string) => string, fields: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => {
      const created = new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString();
      return [
        path(`c${String(index).padStart(6, "0")}x`),
        `---\n${fields(index)}\ncreated: ${created}\n---\n# ${sentences(random, 5)}\n\n${sentences(random, 60)}\n`,
      ];
    });
  writeFiles(
    join(cwd, ".trama"),
    Object.fromEntries([
      ...cards(
        tasks,
        (id) => `tasks/${id}-task.md`,
        (index) =>
          `column: ${index % 3 ? "todo" : "done"}\ntechnical: false\nrefs:\n  - ${anyState()}\n  - ${anyState()}`,
      ),
      ...cards(
        tasks / 100,
        (id) => `drifts/${id}-drift.md`,
        () => `status: open\nrefs:\n  - ${anyState()}`,
      ),
      ...cards(
        proposals,
        (id) => `proposals/${id}-old/proposal.md`,
        () => "status: approved",
      ),
    ]),
  );
  const trama = (...args: string[]) =>
    JSON.parse(
      execFileSync(process.execPath, [TRAMA, ...args, "--json"], {
        cwd,
        env,
        encoding: "utf8",
        maxBuffer: 2 ** 30,
      }),
    );
  trama("init");
  return { cwd, trama };
}

export function benchWork() {
  const columns = WORK_SHAPES.map((shape) => {
    say(`work, ${shape.tasks} Tasks`);
    const { cwd, trama } = seededWork(`work-${shape.tasks}`, shape);
    const command = (...args: string[]) => ({ cwd, args: [TRAMA, ...args], before: () => pause(60) });
    const approve = command("proposal", "approve", "");
    const show = command("proposal", "show", "");
    show.before = () => {
      const { id } = trama("proposal", "new", "A change");
      appendFileSync(join(cwd, trama("proposal", "edit", id, "machine-3").path), "More.\n");
      trama("task", "new", "Build it", "--ref", "machine-3", "--proposal", id);
      approve.args[3] = show.args[3] = trama("proposal", "submit", id).id;
      pause(60);
    };
    const cases = {
      "`task list`": [command("task", "list"), 5],
      "`task next`": [command("task", "next"), 5],
      "`task show`": [command("task", "show", "T5"), 5],
      "`board`": [command("board"), 5],
      "`analyze`": [command("analyze"), 0],
      "`task new`": [command("task", "new", "More", "--ref", "machine-7"), 7],
      "`task next --claim`": [command("task", "next", "--claim", "--as", "bench"), 7],
      "`proposal show`": [show, 0],
      "`proposal approve`": [approve, 12],
      // The write before each row leaves a file or two to read again, as in real use; this one takes that of the approval.
      settle: [command("analyze"), 0],
    };
    const { node, ...ms } = measure(
      { node: NODE_START, ...Object.fromEntries(Object.entries(cases).map(([row, [each]]) => [row, each])) },
      shape.hasTargets ? 9 : 3,
    );
    delete ms.settle;
    const cell = (row: string) =>
      shape.hasTargets && cases[row][1] ? atMost(ms[row] / node, cases[row][1]) : (ms[row] / node).toFixed(1);
    return Object.fromEntries(Object.keys(ms).map((row) => [row, cell(row)]));
  });
  printTable(
    ["Cache warm, Node starts", ...WORK_SHAPES.map(titleOf)],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
}
