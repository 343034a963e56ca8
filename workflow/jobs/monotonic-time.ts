import * as z from "zod/mini";
import { getBootId } from "./processes.ts";

/** A reading of the clock that all processes of one boot share, and that setting the date does not move. */
export const monotonicTime = () => z.object({ boot: z.string(), ms: z.number() });

export type MonotonicTime = z.output<ReturnType<typeof monotonicTime>>;

export const getMonotonicTime = (): MonotonicTime => ({
  boot: getBootId(),
  ms: Number(process.hrtime.bigint() / 1_000_000n),
});

/** Undefined if `start` is null or was read on another boot or machine. */
export function getElapsedMs(start: MonotonicTime | null): number | undefined {
  const { boot, ms } = getMonotonicTime();
  return start?.boot === boot && start.ms <= ms ? ms - start.ms : undefined;
}
