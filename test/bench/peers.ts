import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../scripts/definitions.ts";
import { createRandom } from "../support/random.ts";
import { writeFiles } from "../support/write-files.ts";
import { say, type Case } from "./measure.ts";
import { sentences, type seededModel } from "./seeded-model.ts";

type Seeded = ReturnType<typeof seededModel>;

/** Installs a package beside the project's own, on first use, and gives its folder. */
export function installPeer(name: string, version: string) {
  const prefix = join(repository, "node_modules/.cache/trama-peers", name.replace(/\W/g, "-"));
  const folder = join(prefix, "node_modules", name);
  if (!existsSync(folder)) {
    say(`installing ${name}`);
    mkdirSync(prefix, { recursive: true });
    execFileSync("npm", ["install", "--prefix", prefix, "--ignore-scripts", `${name}@${version}`], {
      stdio: "ignore",
    });
  }
  return folder;
}

/** One spec for each Machine, of the same size. */
export function openSpecCase(cwd: string, { files }: Seeded): Case {
  const random = createRandom(1);
  const specs = Object.entries(files).flatMap(([path, text]) => {
    const id = /machine-\d+/.exec(path)?.[0];
    if (!id) return [];
    let spec = `# ${id} Specification\n\n## Purpose\n${sentences(random, 40)}\n\n## Requirements\n`;
    for (let index = 0; spec.length < text.length - 150; index++) {
      spec += `\n### Requirement: Rule ${index}\nThe system SHALL ${sentences(random, 14)}\n\n#### Scenario: Case ${index}\n`;
      spec += `- **WHEN** ${sentences(random, 10)}\n- **THEN** ${sentences(random, 10)}\n`;
    }
    return [[`openspec/specs/${id}/spec.md`, spec]];
  });
  writeFiles(cwd, Object.fromEntries(specs));
  return {
    cwd,
    args: [
      join(installPeer("@fission-ai/openspec", "1.13"), "bin/openspec.js"),
      "validate",
      "--all",
      "--strict",
    ],
  };
}

/** The same Machines as XState configurations, already parsed into JSON. */
export function xstateCase(cwd: string, { charts }: Seeded): Case {
  const configs = charts.map((chart) => {
    const states = {};
    let parent;
    chart.forEach(({ isNested, isLast, exits }, at) => {
      const on = Object.fromEntries(exits.map(([event, target]) => [event, `#s${target}`]));
      const node = { id: `s${at}`, on, ...(isLast && { type: "final" }) };
      if (!isNested) states[node.id] = parent = node;
      else
        Object.assign(parent, {
          initial: parent.initial ?? node.id,
          states: { ...parent.states, [node.id]: node },
        });
    });
    return { initial: "s0", states };
  });
  const xstate = join(repository, "node_modules/xstate");
  writeFiles(cwd, {
    "charts.json": JSON.stringify(configs),
    "xstate.cjs": `const load = require("module").createRequire(${JSON.stringify(join(xstate, "package.json"))});
      for (const config of require("./charts.json")) load("xstate/graph").getShortestPaths(load("xstate").createMachine(config));`,
  });
  return { cwd, args: ["xstate.cjs"] };
}

/** The first Machine's Transitions. The peers get no nesting and no prose, which only makes their work easier. */
const arrowsOf = ({ charts: [chart] }: Seeded) =>
  chart.flatMap(({ exits }, at) => exits.map(([event, target]) => [`s${at}`, `s${target}`, event]));

export const mermaidText = (seeded: Seeded) =>
  ["stateDiagram-v2", ...arrowsOf(seeded).map(([from, to, event]) => `${from} --> ${to}: ${event}`)].join(
    "\n",
  );

export function smcatCase(cwd: string, seeded: Seeded): Case {
  const lines = arrowsOf(seeded).map(([from, to, event]) => `${from} => ${to}: ${event};\n`);
  writeFiles(cwd, { "machine.smcat": lines.join("") });
  const folder = installPeer("state-machine-cat", "14");
  return { cwd, args: [join(folder, "../.bin/smcat"), "-T", "svg", "-o", "-", "machine.smcat"] };
}
