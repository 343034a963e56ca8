import { onTestFinished } from "vitest";

const waiting = [];

/** Runs when the test ends; in the benchmark, at `tidyUp`. */
export const atEnd = (step: () => unknown) =>
  process.env.VITEST ? onTestFinished(async () => void (await step())) : void waiting.push(step);

export async function tidyUp() {
  while (waiting.length > 0) await waiting.pop()();
}
