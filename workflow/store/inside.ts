import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { errorCode } from "../refusal.ts";

/** Whether a real path belongs to the project. Git's own folder does not: files in it get executed. */
export function isInside(root: string, real: string): boolean {
  const base = root.endsWith(sep) ? root : root + sep;
  if (!(real + sep).startsWith(base)) return false;
  return !real
    .slice(base.length)
    .split(sep)
    .some((part) => part.toLowerCase() === ".git");
}

/** Where a path in the project really is, whether or not it exists yet; nothing if that is outside. */
export function realPathInside(root: string, path: string): string | undefined {
  const real = realPath(resolve(root, path));
  return real !== undefined && isInside(root, real) ? real : undefined;
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // A link to something missing could come to lead anywhere.
    if (errorCode(error) !== "ENOENT" || lstatSync(path, { throwIfNoEntry: false })) return undefined;
    const parent = dirname(path) === path ? undefined : realPath(dirname(path));
    return parent && join(parent, basename(path));
  }
}
