import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { createRandom } from "../support/random.ts";
import { ringsModel } from "../support/rings.ts";
import { writeFiles } from "../support/write-files.ts";
import { seededProject, uncached } from "./analyze.ts";
import {
  atLeast,
  atMost,
  measure,
  NODE_START,
  pause,
  peakMemory,
  percentile,
  printTable,
  run,
  say,
  scratch,
  TRAMA,
} from "./measure.ts";
import { seededModel } from "./seeded-model.ts";

const numbers = (length: number) => Array.from({ length }, (_, index) => index);

function projectOf(name: string, files: Record<string, string>) {
  const cwd = join(scratch, name);
  writeFiles(join(cwd, ".trama"), files);
  pause(100);
  return cwd;
}

/** The rings in Promela: generated, compiled and searched, as `verify` has to read, compile and search. */
function timeSpin(cwd: string) {
  if (spawnSync("spin", ["-V"]).error) return undefined;
  const turns = numbers(8).map(
    (ring) => `:: d_step { r${ring} = (r${ring} + 1) % 6${ring === 0 ? "; c = (c + 1) % 6" : ""}; check }`,
  );
  const all = numbers(8).map((ring) => `r${ring}`);
  writeFiles(cwd, {
    "rings.pml": `byte ${all}, c;\n#define check assert(!(${all.map((ring) => `${ring} == 1`).join(" && ")} && c == 2))
      active proctype hand() { do\n${turns.join("\n")}\n:: d_step { ${[...all, "c"].map((ring) => `${ring} = 0`).join("; ")} }\nod }\n`,
  });
  const times = numbers(3).map(() => {
    const start = performance.now();
    const report = execFileSync(
      "sh",
      ["-c", "spin -a rings.pml && gcc -O2 -DSAFETY -DBFS -o pan pan.c && ./pan"],
      { cwd, encoding: "utf8" },
    );
    if (!/1679616 states, stored/.test(report)) throw new Error(report);
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

/** Each turn of a ring is passed on to a follower, which may have to wait; so every delivery has a queue and a choice. */
function relayModel(count: number) {
  const files = ringsModel(count, 4);
  delete files["model/rings/copy.md"];
  for (const index of numbers(count)) {
    files[`model/rings/ring-${index}.md`] =
      `${files[`model/rings/ring-${index}.md`].replace(/TURN_\d+` → S\d/g, "$&: emits TURNED")}\n## Events\n### TURNED`;
    const on = (target: string) => `- \`ring-${index}.TURNED\` → ${target}: maybe`;
    files[`model/rings/follower-${index}.md`] = [
      "# F\n## States",
      "### A (initial)",
      on("A"),
      on("B"),
      "### B",
      on("A"),
      on("Z"),
      "### Z (final)",
    ].join("\n");
  }
  files["model/rings/judge.md"] = `# J\n## States\n### A (initial)\n${numbers(count)
    .map((index) => `- \`follower-${index}.DONE\` → A`)
    .join("\n")}\n### Z (final)`;
  for (const index of numbers(count))
    files[`model/rings/follower-${index}.md`] =
      `${files[`model/rings/follower-${index}.md`].replace("Z: maybe", "Z: maybe; emits DONE")}\n## Events\n### DONE`;
  files["model/system.md"] = "# Relay\n";
  return files;
}

/** The seeded Machines, coupled in pairs and not in one ring. */
const pairsModel = (machines: number) =>
  Object.fromEntries(
    Object.entries(seededModel({ machines }).files).map(([path, text]) => {
      const index = Number(/machine-(\d+)/.exec(path)?.[1]);
      return [path, index % 2 === 0 ? text.replace(/- `machine-\d+.*\n/g, "") : text];
    }),
  );

export function benchVerify(withPeers: boolean) {
  const shapes = {
    "Nine rings, one rule": ringsModel(8, 6),
    "Three rings of 120 States": ringsModel(3, 120),
    "Twenty rings of 2 States": {
      ...ringsModel(20, 2),
      "model/system.md": ringsModel(20, 2)["model/system.md"].replace("copy/S2", "copy/S0"),
    },
    "Eleven Machines with queues, choices and waits": relayModel(5),
    "2,000 Machines in pairs": pairsModel(2000),
  };
  const rows = Object.entries(shapes).map(([name, files], index) => {
    say(`verify, ${name}`);
    const cwd = projectOf(`verify-${index}`, files);
    const verify = uncached(cwd, "verify", "--json");
    const ms = measure({ node: NODE_START, verify, analyze: uncached(cwd, "analyze") }, 3);
    const spin = index === 0 && withPeers ? timeSpin(cwd) : undefined;
    return [
      name,
      JSON.parse(run(verify).stdout).configurations.toLocaleString("en"),
      ms.verify.toFixed(0),
      (ms.verify / ms.node).toFixed(1),
      atMost(peakMemory(verify), 300),
      spin
        ? `${atLeast(spin / ms.verify, 2)} times faster than SPIN`
        : name.startsWith("2,000")
          ? `${atMost(ms.verify / ms.analyze, 3)} times \`analyze\``
          : "",
    ];
  });
  printTable(["`verify`, nothing cached", "Configurations", "ms", "Node starts", "Peak, MiB", "Ratio"], rows);
}

const PARSE_ONLY = `(async () => { let open = "";
  for await (const chunk of require("fs").createReadStream("log.jsonl", { encoding: "utf8", highWaterMark: 2 ** 18 })) {
    const lines = (open + chunk).split("\\n"); open = lines.pop(); for (const line of lines) JSON.parse(line); } })()`;

export function benchTrace() {
  const rows = [1000, 200_000].map((instances) => {
    say(`trace, ${instances} instances`);
    const { cwd } = seededProject(`trace-${instances}`, { machines: 20 });
    const { scenarios } = JSON.parse(run({ cwd, args: [TRAMA, "scenarios", "--json"] }).stdout);
    const random = createRandom(5);
    const lines = [];
    for (let walk = 0; lines.length < 2_000_000; walk++) {
      const { machine, steps } =
        scenarios[instances > 1000 ? random.below(scenarios.length) : (walk % instances) % scenarios.length];
      const instance = `id-${walk % instances}`;
      lines.push(JSON.stringify({ machine, instance, state: steps[0].from }));
      for (const { event, to } of steps.slice(0, 9))
        lines.push(JSON.stringify({ time: walk, machine, instance, event, state: to }));
    }
    writeFiles(cwd, { "log.jsonl": `${lines.join("\n")}\n` });
    const trace = { cwd, args: [TRAMA, "trace", "log.jsonl"] };
    const ms = measure({ trace, parse: { cwd, args: ["-e", PARSE_ONLY] } }, 3);
    return [
      `${instances.toLocaleString("en")} instances`,
      ms.trace.toFixed(0),
      atLeast(ms.parse / ms.trace, 0.5, 2),
      peakMemory(trace).toFixed(0),
    ];
  });
  printTable(["`trace`, 2 million lines", "ms", "Speed against only parsing", "Peak, MiB"], rows);
}
