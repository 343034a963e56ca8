import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repository } from "../../scripts/definitions.ts";

export const LIFE_CYCLE_LOG = join(repository, "release/life-cycles.jsonl");

/** Each run of the suite starts its own. */
export default function startLog() {
  mkdirSync(dirname(LIFE_CYCLE_LOG), { recursive: true });
  writeFileSync(LIFE_CYCLE_LOG, "");
}
