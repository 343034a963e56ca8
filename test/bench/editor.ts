import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { startClient } from "../support/language-client.ts";
import { seededProject } from "./analyze.ts";
import { atMost, env, measure, NODE_START, percentile, printTable, say } from "./measure.ts";

const TARGETS = [
  { machines: 200, diagnostics: 3, ready: 25 },
  { machines: 2000, diagnostics: 8, ready: 100 },
];
const FILE = ".trama/model/feature-0/machine-3.md";
const EDITS = 1000;

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const residentMiB = (pid: number) =>
  Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;

export async function benchEditor() {
  const columns = [];
  for (const target of TARGETS) {
    say(`language server, ${target.machines} Machines`);
    const { cwd } = seededProject(`editor-${target.machines}`, { machines: target.machines, seed: 6 });
    const { node } = measure({ node: NODE_START }, 11);
    rmSync(join(cwd, ".trama/local"), { recursive: true, force: true });
    let client: Awaited<ReturnType<typeof startClient>>;
    const ready = await timed(async () => (client = await startClient(cwd, { env })).edit(FILE));
    const original = client.textOf(FILE);
    const withLine = (line: string) => original.replace("\n## Events", `${line}\n## Events`);

    // Each keystroke of a Transition changes the text and asks for completion, as an editor does.
    const line = "- `machine-17.OPENED` → Waiting";
    const completions = [];
    for (let index = 0; index < 200; index++) {
      const typed = line.slice(0, 3 + (index % (line.length - 3)));
      const keystroke = async () => {
        await client.type(FILE, withLine(typed));
        await client.at("completion", FILE, `${typed}‸\n## Events`);
      };
      completions.push(await timed(keystroke));
      await new Promise((resolve) => setTimeout(resolve, 60));
    }
    const edits = [];
    const memory = [];
    for (let index = 0; index < EDITS; index++) {
      edits.push(
        await timed(() =>
          client.edit(FILE, withLine(index % 2 ? `### Lost ${index}` : `- \`user.NO_${index}\` → Nowhere`)),
        ),
      );
      if (index === EDITS / 5 || index === EDITS - 1) memory.push(residentMiB(client.server.pid));
    }
    await client.edit(FILE, original);
    const requests = {
      Hover: () => client.at("hover", FILE, "user.ACT‸ION_3"),
      "References to an Event that every Machine receives": () =>
        client.at("references", FILE, "user.ACT‸ION_3", { context: {} }),
      Rename: () => client.at("rename", FILE, "### OPE‸NED", { newName: "BEGUN" }),
      "Workspace symbols": () => client.connection.sendRequest("workspace/symbol", { query: "m17wait" }),
      Format: () => client.request("formatting", FILE, { options: {} }),
    };
    const others = {};
    for (const [name, request] of Object.entries(requests)) {
      const times = [];
      for (let round = 0; round < 5; round++) times.push(await timed(request));
      others[name] = (percentile(times, 0.5) / node).toFixed(1);
    }
    client.stop();
    columns.push({
      "Ready, nothing cached": atMost(ready / node, target.ready),
      "Keystroke to completion, 95th percentile": atMost(percentile(completions, 0.95) / node, 2),
      "Edit to diagnostics, 95th percentile": atMost(percentile(edits, 0.95) / node, target.diagnostics),
      ...others,
      "Memory after 200 edits, MiB": atMost(memory[0], 400),
      "Memory after 1,000 edits, MiB": atMost(memory[1], 400),
    });
  }
  printTable(
    ["Language server, Node starts; Machines:", ...TARGETS.map(({ machines }) => String(machines))],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
}
