import { cpSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../../workflow/index.ts";
import { copyOf } from "./projects.ts";

/** Adds the Mission records and Knowledge of `sourceRoot` to `targetRoot`, as a git merge of added files does. */
export function mergeRecords(sourceRoot: string, targetRoot: string) {
  cpSync(join(sourceRoot, ".trama"), join(targetRoot, ".trama"), {
    recursive: true,
    force: false,
    filter: (path) => path !== join(sourceRoot, ".trama/local"),
  });
}

/** Runs `onLeft` in `root` and `onRight` in a copy of it, merges the copy, and returns both results. */
export async function runOnBranches(root: string, onLeft, onRight) {
  const rightRoot = copyOf(root);
  const results = [await onLeft(openProject(root), root), await onRight(openProject(rightRoot), rightRoot)];
  mergeRecords(rightRoot, root);
  return results;
}
