import { codeList } from "../../compiler/wording.ts";
import { Refusal, refuse } from "../refusal.ts";
import type { Warning, WarningListener } from "../warning.ts";
import { commit, planWrites, type PlannedWrite } from "./commit.ts";
import type { FileLock } from "./file-lock.ts";
import { finishJournal } from "./finish-journal.ts";
import { bytesAt, checksumOf } from "./journal.ts";
import { isLocalPath } from "./local-folder.ts";
import { ProjectChanged } from "./read-content.ts";
import { Snapshot } from "./snapshot.ts";
import { withLock } from "./with-lock.ts";
import type { Write } from "./write.ts";

const ATTEMPTS = 6;

const emitProcessWarning: WarningListener = ({ code, message, hint }) =>
  process.emitWarning(message, { code, detail: hint });

/** Nothing when the project changed meanwhile: whatever `work` gave or threw may rest on half a change. */
function attempt<T>(
  root: string,
  work: (snapshot: Snapshot) => T,
): { result: T; snapshot: Snapshot } | undefined {
  const snapshot = new Snapshot(root);
  try {
    const result = work(snapshot);
    return snapshot.isCurrent() ? { result, snapshot } : undefined;
  } catch (error) {
    if (error instanceof ProjectChanged || !snapshot.isCurrent()) return undefined;
    throw error;
  } finally {
    snapshot.saveCaches();
  }
}

/** Reads without a lock. Only a reader that writers keep overtaking joins their queue. */
export async function read<T>(
  root: string,
  work: (snapshot: Snapshot) => T,
  onWarning?: WarningListener,
): Promise<T> {
  for (let tries = 0; tries < ATTEMPTS; tries++) {
    const done = attempt(root, work);
    if (done) return done.result;
  }
  return (await write(root, (snapshot) => ({ result: work(snapshot), writes: [] }), onWarning)).result;
}

/** Applies the change that this process has just committed. The operation must not be retried after this. */
function finishOwnChange(root: string, written: readonly PlannedWrite[], lock: FileLock): void {
  let warning: Warning | undefined;
  try {
    warning = finishJournal(root, lock);
  } catch (error) {
    if (lock.isHeld())
      refuse(
        "unfinished",
        `The change is recorded, but not all of its files are in place yet: ${(error as Error).message}.`,
        "Do not repeat it. Remove the cause; the next command that writes will finish it.",
      );
  }
  if (warning) refuse(warning.code, warning.message, warning.hint);
  const unwrittenPaths = written
    .filter(({ path, target, before }) => !isLocalPath(path) && checksumOf(bytesAt(target)) === before)
    .map(({ path }) => path);
  if (unwrittenPaths.length > 0)
    refuse(
      "unfinished",
      `The change is missing from ${codeList(unwrittenPaths)}: another program, such as git, reverted files or deleted \`.trama/local\` during the write.`,
      "Check the project with `git status` before you repeat the command.",
    );
}

/** The one way to change a project. `work` sees it as it is once the lock is held. */
export async function write<T>(
  root: string,
  work: (snapshot: Snapshot) => { readonly result: T; readonly writes: readonly Write[] },
  onWarning = emitProcessWarning,
): Promise<{ result: T; written: readonly PlannedWrite[] }> {
  for (let tries = 0; tries < ATTEMPTS; tries++) {
    const done = await withLock(root, (lock) => {
      try {
        const warning = finishJournal(root, lock);
        if (warning) onWarning(warning);
        const outcome = attempt(root, work);
        if (!outcome) return undefined;
        const written = planWrites(root, outcome.result.writes);
        if (written.length > 0) {
          commit(root, outcome.snapshot.generation, written, lock);
          finishOwnChange(root, written, lock);
        }
        return { result: outcome.result.result, written };
      } catch (error) {
        if (error instanceof ProjectChanged || (!(error instanceof Refusal) && !lock.isHeld()))
          return undefined;
        throw error;
      }
    });
    if (done) return done;
  }
  return refuse(
    "busy",
    "The project's files keep changing while Trama reads them.",
    "Try again when they are at rest.",
  );
}
