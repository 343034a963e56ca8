import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { refuse } from "../refusal.ts";
import { tryLockFile, type FileLock } from "./file-lock.ts";
import { localFolder } from "./local-folder.ts";

/** Not `project.lock`: earlier releases create a directory of that name, and leave it when they are killed. */
const LOCK_FILE_NAME = "write.lock";
const LOCK_TIMEOUT_MS = 60_000;
const MIN_POLL_INTERVAL_MS = 4;
const MAX_POLL_INTERVAL_MS = 40;

/** Runs `work` while this process holds the project's write lock. Waiting does not block the event loop. */
export async function withLock<T>(root: string, work: (lock: FileLock) => T): Promise<T> {
  for (let waitedMs = 0; waitedMs < LOCK_TIMEOUT_MS;) {
    const lock = tryLockFile(join(localFolder(root, "locks"), LOCK_FILE_NAME));
    if (lock) {
      try {
        return work(lock);
      } finally {
        lock.release();
      }
    }
    // The jitter keeps waiting processes from polling at the same time.
    const intervalMs =
      Math.min(MIN_POLL_INTERVAL_MS + waitedMs, MAX_POLL_INTERVAL_MS) * (0.5 + Math.random());
    await setTimeout(intervalMs);
    waitedMs += intervalMs;
  }
  return refuse(
    "busy",
    "Another Trama process has held this project's write lock for 60 s.",
    "Try again when it is done. If it is suspended, continue it or end it.",
  );
}
