import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { commandGroups } from "../../cli/commands/index.ts";
import { wordsOf } from "../../cli/program.ts";
import { repository } from "../../scripts/definitions.ts";
import { withLatestIds } from "../support/latest-id.ts";
import { env, measure, NODE_START, pause, percentile, printTable, run, say, TRAMA } from "./measure.ts";
import { seededWork, titleOf, WORK_SHAPES } from "./work.ts";

const SLOWEST_SHOWN = 12;

/** The shop, which the examples are written for, amid seeded Machines and cards that have the higher numbers. */
function crowdedShop(shape) {
  const { cwd, trama } = seededWork(`everything-${shape.machines}`, shape);
  cpSync(join(repository, "examples/shop"), cwd, {
    recursive: true,
    filter: (path) => !path.endsWith(".trama/local"),
  });
  for (const line of ["init -q", "add -A", "-c user.name=B -c user.email=b@example.com commit -qm Start"])
    spawnSync("git", line.split(" "), { cwd, stdio: "ignore" });
  pause(100);
  for (const word of ["analyze", "board"]) trama(word);
  return cwd;
}

/** Every example of every command, once and in order, so each also pays for what the one before it changed. */
function timeCommands(cwd: string, { tasks }) {
  const offsets = { T: tasks, D: tasks / 100 };
  const [times, ids] = [new Map<string, number>(), {}];
  for (const command of commandGroups.flatMap(({ commands }) => commands))
    for (const example of command.examples) {
      const line = example
        .replace("<id>", ids[example.split(" ")[1]])
        .replace(/\b([TD])(\d+)\b/g, (_, letter, number) => `${letter}${offsets[letter] + Number(number)}`);
      const [, ...args] = parseArgsStringToArgv(withLatestIds(cwd, line));
      pause(60);
      const start = performance.now();
      const { status, stdout, stderr } = spawnSync(process.execPath, [TRAMA, ...args], {
        cwd,
        env,
        encoding: "utf8",
        maxBuffer: 2 ** 30,
      });
      const name = wordsOf(command).join(" ");
      if (stderr.startsWith("error") && status !== 0) say(`not timed: ${line}: ${stderr.split("\n")[0]}`);
      else times.set(name, Math.max(times.get(name) ?? 0, performance.now() - start));
      ids[args[0]] ??= /(?:entry|request|as) ([\w-]+)/.exec(stdout)?.[1];
    }
  times.set("format --check", run({ cwd, args: [TRAMA, "format", "--check"] }).ms);
  return times;
}

/** The SDK performs the same operations, in a process that has started already. */
async function timeSdk(cwd: string) {
  const trama = createRequire(import.meta.url)(join(repository, "dist/sdk.cjs")).openProject(cwd);
  const calls = {
    analyze: {},
    machine: { id: "order" },
    search: { query: "refund" },
    board: {},
    taskNew: { title: "More", refs: ["cart"] },
  };
  const times = new Map<string, number>();
  for (const [name, input] of Object.entries(calls)) {
    const rounds = [];
    for (let round = 0; round < 5; round++) {
      const start = performance.now();
      await trama[name](input);
      rounds.push(performance.now() - start);
    }
    times.set(name, percentile(rounds, 0.5));
  }
  return times;
}

export async function benchEverything() {
  const columns = [];
  for (const shape of WORK_SHAPES) {
    say(`every command, ${shape.machines} Machines`);
    const cwd = crowdedShop(shape);
    const { node } = measure({ node: NODE_START }, 11);
    columns.push({ node, commands: timeCommands(cwd, shape), sdk: await timeSdk(cwd) });
  }
  const row = (title: string, ms) => [title, ...columns.map((each) => (ms(each) / each.node).toFixed(1))];
  const { commands, sdk } = columns.at(-1);
  const slowest = [...commands].sort(([, a], [, b]) => b - a).slice(0, SLOWEST_SHOWN);
  printTable(
    ["Node starts", ...WORK_SHAPES.map(titleOf)],
    [
      row("The median of all commands", (each) => percentile([...each.commands.values()], 0.5)),
      ...slowest.map(([name]) => row(`\`${name}\``, (each) => each.commands.get(name))),
      ...[...sdk.keys()].map((name) =>
        row(`SDK, in a running process: \`${name}\``, (each) => each.sdk.get(name)),
      ),
    ],
  );
}
