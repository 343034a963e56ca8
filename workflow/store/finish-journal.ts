import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Warning } from "../warning.ts";
import { commit, planWrites } from "./commit.ts";
import type { FileLock } from "./file-lock.ts";
import {
  bytesAt,
  checksumOf,
  currentGeneration,
  MANIFEST,
  readJournal,
  resolveJournalPath,
  type JournalFile,
} from "./journal.ts";
import { LOCAL, localFolder } from "./local-folder.ts";
import { ProjectChanged } from "./read-content.ts";
import { planSetAside } from "./set-aside.ts";

/**
 * Writes the pending files of the current generation. If they no longer complete its change, commits and
 * finishes its rollback, and returns the warning for that. Throws `ProjectChanged` if `lock` is lost.
 */
export function finishJournal(root: string, lock: FileLock): Warning | undefined {
  let warning: Warning | undefined;
  for (;;) {
    const generation = currentGeneration(root);
    deleteOtherGenerations(root, generation, lock);
    const journal = readJournal(root, generation);
    if (!journal) return warning;
    if (journal.conflict) {
      const plan = planSetAside(journal);
      commit(root, generation, planWrites(root, plan.writes), lock);
      warning ??= plan.warning;
    } else if (journal.files.every((file) => file.status !== "pending" || applyFile(root, file, lock))) {
      assertHeld(lock);
      const manifest = resolveJournalPath(root, generation, MANIFEST);
      if (manifest !== undefined) rmSync(manifest, { force: true });
      return warning;
    }
  }
}

function assertHeld(lock: FileLock): void {
  if (!lock.isHeld()) throw new ProjectChanged();
}

/** Returns false if the target has changed since the journal was read, as it can while a writer is suspended. */
function applyFile(root: string, { target, staged, before }: JournalFile, lock: FileLock): boolean {
  assertHeld(lock);
  if (checksumOf(bytesAt(target)) !== before) return false;
  if (staged === null) {
    rmSync(target, { force: true });
    removeEmptyDirectories(root, dirname(target));
  } else {
    mkdirSync(dirname(target), { recursive: true });
    renameSync(staged, target);
  }
  return true;
}

/** `rmdir` fails on a directory that has entries, in constant time; listing it would be linear. */
function removeEmptyDirectories(root: string, start: string): void {
  try {
    for (let directory = start; directory !== root; directory = dirname(directory)) rmdirSync(directory);
  } catch {
    // This directory is not empty, so neither are its ancestors.
  }
}

/** Includes staging directories, so a writer whose lock file was deleted cannot commit after this. */
function deleteOtherGenerations(root: string, generation: number, lock: FileLock): void {
  if (!existsSync(join(root, LOCAL, "journal"))) return;
  const directory = localFolder(root, "journal");
  const names = readdirSync(directory).filter((name) => name !== String(generation));
  assertHeld(lock);
  for (const name of names)
    if (/^\d+(?:\.\w+)?$/.test(name)) rmSync(join(directory, name), { recursive: true, force: true });
}
