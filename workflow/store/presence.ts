import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isFileLocked, tryLockFile, type FileLock } from "./file-lock.ts";
import { isProject } from "./find-root.ts";
import { LOCAL, localFolder } from "./local-folder.ts";

// A process shows that it is alive by holding the lock on a file. Unlike a process ID, that is also visible
// from a container that shares only the project directory.

/** The directory in `.trama/local` for each kind of process. */
export type PresenceGroup = "attendants" | "askers" | "supervisors";

const RELOCK_INTERVAL_MS = 1000;

/** A name that no other process uses. */
export const createPresenceName = (): string => `${process.pid}-${Math.random().toString(36).slice(2)}`;

/** Holds the lock `name` until the returned function is called or this process ends. */
export function holdPresence(root: string, group: PresenceGroup, name = createPresenceName()): () => void {
  const directory = localFolder(root, group);
  for (const path of readdirSync(directory).map((entry) => join(directory, entry)))
    if (isFileLocked(path) === false) rmSync(path, { force: true });

  let lock: FileLock | undefined = tryLockFile(join(directory, name));
  const release = (): void => {
    lock?.release();
    lock = undefined;
  };
  // `git clean` deletes the lock file of a live process.
  const timer = setInterval(() => {
    try {
      if (lock?.isHeld() || !isProject(root)) return;
      release();
      lock = tryLockFile(join(localFolder(root, group), name));
    } catch {
      // The next interval tries again.
    }
  }, RELOCK_INTERVAL_MS).unref();
  return () => {
    clearInterval(timer);
    release();
  };
}

/** Undefined if there is no lock file `name`. */
export const isPresent = (root: string, group: PresenceGroup, name: string): boolean | undefined =>
  isFileLocked(join(root, LOCAL, group, name));

export function isAnyPresent(root: string, group: PresenceGroup): boolean {
  const directory = join(root, LOCAL, group);
  return existsSync(directory) && readdirSync(directory).some((name) => isPresent(root, group, name));
}
