import { createHash } from "node:crypto";
import { identityOf } from "../diagnostic.ts";
import type { Problem } from "./problem.ts";

/**
 * One for each problem, from its rule and its element, so that a finding keeps its identity when lines
 * move. `prefix` tells apart the projects of one repository.
 */
export function fingerprints(problems: readonly Problem[], prefix: string): string[] {
  const seen = new Map<string, number>();
  return problems.map((problem) => {
    const identity = identityOf(problem);
    const occurrence = seen.get(identity) ?? 0;
    seen.set(identity, occurrence + 1);
    return createHash("sha256").update(`${prefix}\n${identity}\n${occurrence}`).digest("hex").slice(0, 32);
  });
}
