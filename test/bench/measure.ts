import "../support/clear-agent-environment.ts";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { repository } from "../../scripts/definitions.ts";

export const TRAMA = join(repository, "dist/trama.cjs");

export const scratch = mkdtempSync(join(tmpdir(), "trama-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// Extra certificates add the same delay to every Node start, which would flatter each ratio.
export const env = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  NODE_OPTIONS: undefined,
  OPENSPEC_TELEMETRY: "0",
  DO_NOT_TRACK: "1",
  CI: "1",
};

export interface Case {
  /** For `node`. */
  args: string[];
  cwd?: string;
  input?: string;
  /** Not timed. */
  before?: () => void;
}

export const NODE_START: Case = { args: ["-e", "0"] };

export function run({ args, cwd, input, before }: Case) {
  before?.();
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - start;
  if (status !== 0)
    throw new Error(`node ${args.join(" ")} exited with ${status}:\n${stdout.slice(0, 2000)}${stderr}`);
  return { ms, stdout, stderr };
}

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

/** Median whole-process milliseconds. The cases take turns, so that a busy moment hits them all. */
export function measure<Name extends string>(cases: Record<Name, Case>, rounds: number) {
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, each] of Object.entries<Case>(cases)) times[name].push(run(each).ms);
  }
  return Object.fromEntries(
    Object.entries(times).map(([name, all]) => [name, percentile(all.slice(1), 0.5)]),
  ) as Record<Name, number>;
}

export function peakMemory(each: Case) {
  const probe = join(scratch, "peak.cjs");
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").writeSync(2, String(process.resourceUsage().maxRSS)));`,
  );
  return Number(run({ ...each, args: ["--require", probe, ...each.args] }).stderr) / 1024;
}

export const pause = (ms: number) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

export const say = (text: string) => console.error(`… ${text}`);

/** A figure beside its target. */
export const atMost = (value: number, limit: number) =>
  `${value.toFixed(1)} (≤ ${limit}${value > limit ? ", missed" : ""})`;
export const atLeast = (value: number, limit: number, digits = 1) =>
  `${value.toFixed(digits)} (≥ ${limit}${value < limit ? ", missed" : ""})`;

export function printTable(header: string[], rows: string[][]) {
  console.log(
    ["", header, header.map(() => "---"), ...rows, ""]
      .map((row) => (Array.isArray(row) ? `| ${row.join(" | ")} |` : ""))
      .join("\n"),
  );
}
