import { lstatSync, readdirSync, realpathSync, statSync, type Stats } from "node:fs";
import { sep } from "node:path";
import type { Unreadable } from "../../compiler/document.ts";
import { isPassedOver } from "../../compiler/role.ts";
import { errorCode } from "../refusal.ts";
import { isInside, realPathInside } from "./inside.ts";
import { LARGEST_FILE, whyUnreadable } from "./read-content.ts";

/** What changes whenever a file does. */
export type Stamp = readonly [size: number, modified: number, changed: number, inode: number];

export interface Entry {
  /** Relative to the project, with `/`. */
  readonly path: string;
  /** Where to read it, or why that cannot be done; or its text, in an editor. */
  readonly file: string | Unreadable | { readonly text: string };
  readonly stamp: Stamp | undefined;
}

/** @internal */
export const stampOf = ({ size, mtimeMs, ctimeMs, ino }: Stats): Stamp => [size, mtimeMs, ctimeMs, ino];

export const isSameStamp = (a: Stamp, b: Stamp): boolean =>
  a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];

function entryOf(path: string, file: string, stats: Stats): Entry {
  if (!stats.isFile()) return { path, file: { reason: "not-a-file" }, stamp: undefined };
  if (stats.size > LARGEST_FILE) return { path, file: { reason: "too-large" }, stamp: undefined };
  return { path, file, stamp: stampOf(stats) };
}

/**
 * The files at or below a path, to a depth, in no particular order. Links are followed while they stay in
 * the project. What cannot be listed is an entry that says why.
 */
export function listFiles(root: string, start: string, depth: number, isLeftOut = isPassedOver): Entry[] {
  const entries: Entry[] = [];
  const linkedFolders = new Set<string>();
  const fail = (path: string, file: Unreadable): void => void entries.push({ path, file, stamp: undefined });

  const visit = (path: string, file: string, depthLeft: number): void => {
    try {
      const stats = lstatSync(file);
      if (stats.isSymbolicLink()) follow(path, file, depthLeft);
      else if (!stats.isDirectory() || path.endsWith(".md")) entries.push(entryOf(path, file, stats));
      else if (depthLeft > 0) {
        for (const name of readdirSync(file)) {
          if (!isLeftOut(name)) visit(`${path}/${name}`, file + sep + name, depthLeft - 1);
        }
      }
    } catch (error) {
      // A file that went away since its folder was listed is simply not there.
      if (errorCode(error) !== "ENOENT") fail(path, whyUnreadable(error));
    }
  };
  const follow = (path: string, link: string, depthLeft: number): void => {
    const stats = statSync(link, { throwIfNoEntry: false });
    if (!stats) return fail(path, { reason: "broken-link" });
    const real = realpathSync.native(link);
    if (stats.isDirectory() && (link.startsWith(real + sep) || linkedFolders.has(real)))
      return fail(path, { reason: "link-loop" });
    if (!isInside(root, real)) return fail(path, { reason: "link-outside" });
    if (stats.isDirectory()) linkedFolders.add(real);
    visit(path, real, depthLeft);
  };

  const slash = start.lastIndexOf("/");
  const parent = realPathInside(root, start.slice(0, slash + 1));
  if (parent === undefined) fail(start, { reason: "link-outside" });
  else visit(start, parent + sep + start.slice(slash + 1), depth);
  return entries;
}
