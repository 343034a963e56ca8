import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { refuse } from "../refusal.ts";

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

export function findUp(from: string, isRoot: (folder: string) => boolean): string | undefined {
  if (isRoot(from)) return from;
  return dirname(from) === from ? undefined : findUp(dirname(from), isRoot);
}

export const isProject = (folder: string): boolean => isFolder(join(folder, ".trama"));

/** The real path of the project: `root` if given, else the nearest folder at or above `cwd` that has a `.trama/`. */
export function findRoot(cwd: string, root: string | undefined): string {
  const start = resolve(cwd, root ?? ".");
  const found = root === undefined ? findUp(start, isProject) : [start].find(isProject);
  if (found !== undefined) return realpathSync.native(found);
  const where = root === undefined ? `in ${start} or above it` : `in ${start}`;
  if (basename(start) === ".trama" && isFolder(start)) return realpathSync.native(dirname(start));
  return refuse(
    "no-project",
    `There is no \`.trama/\` folder ${where}.`,
    "Run `trama init` to start one, or name the folder that holds it with `--root`.",
  );
}

/** What to put before a path in the project to make it relative to the git repository: empty, or ending in `/`. */
export function repositoryPrefix(root: string): string {
  const repository = findUp(root, (folder) => existsSync(join(folder, ".git"))) ?? root;
  return repository === root ? "" : `${relative(repository, root).replaceAll(sep, "/")}/`;
}
