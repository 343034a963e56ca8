import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const RETENTION_MS = 7 * 24 * 60 * 60_000;

/** Deletes the files that have not changed for a week, unless `isInUse`. Other processes may be doing the same. */
export function forgetOldFiles(directory: string, isInUse?: (file: string) => boolean): void {
  for (const file of readdirSync(directory).map((name) => join(directory, name))) {
    const ageMs = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (ageMs > RETENTION_MS && !isInUse?.(file)) rmSync(file, { force: true });
  }
}
