import { readFileSync, readlinkSync } from "node:fs";
import * as z from "zod/mini";
import { errorCode } from "../refusal.ts";

/** The supervisor of a job, then its agent. Records of format version 1 have only `space` and `ids`. */
export const processes = () =>
  z.object({
    /** The PID namespace in which `ids` are valid. */
    space: z.string(),
    ids: z.array(z.int().check(z.minimum(1))),
    /** The `getBootId` of the supervisor. */
    boot: z.optional(z.string()),
    /** For each ID, its start time in ticks since boot, which tells it from a later process. Linux only. */
    startTicks: z.optional(z.array(z.nullable(z.string()))),
    /** The name of the supervisor's presence lock. */
    lock: z.optional(z.string().check(z.regex(/^[\w-]+$/))),
  });

export type Processes = z.output<ReturnType<typeof processes>>;

function readProc(read: (path: string, encoding: "utf8") => string, path: string): string | undefined {
  try {
    return read(`/proc/${path}`, "utf8");
  } catch {
    return undefined;
  }
}

export const processSpace = (): string => readProc(readlinkSync, "self/ns/pid") ?? process.platform;

/** Identifies the running kernel, which containers share. Only Linux changes it at each boot. */
export const getBootId = (): string =>
  readProc(readFileSync, "sys/kernel/random/boot_id")?.trim() ?? process.platform;

function readProcessStat(id: number): { state: string; startTicks: string } | undefined {
  const stat = readProc(readFileSync, `${id}/stat`);
  // The command name, in parentheses, may contain spaces. The fields after it start with number 3.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0]!, startTicks: fields[19]! };
}

export const describeProcesses = (ids: readonly number[], lock: string): Processes => ({
  space: processSpace(),
  ids: [...ids],
  boot: getBootId(),
  startTicks: ids.map((id) => readProcessStat(id)?.startTicks ?? null),
  lock,
});

export type Liveness = "alive" | "dead" | "unknown";

/** Of `ids[index]`, which must be in this `space`. `unknown` if a process has the ID but may be another one. */
export function getProcessLiveness({ ids, boot, startTicks }: Processes, index: number): Liveness {
  const id = ids[index];
  if (id === undefined || (boot !== undefined && boot !== getBootId())) return "dead";
  try {
    process.kill(id, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return "dead";
  }
  const stat = readProcessStat(id);
  // In a container, nothing may reap a dead orphan, which then keeps its ID.
  if (stat?.state === "Z") return "dead";
  const expectedTicks = startTicks?.[index];
  if (!stat || !expectedTicks) return "unknown";
  return stat.startTicks === expectedTicks ? "alive" : "dead";
}
