import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdtempSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { refuse } from "../refusal.ts";
import { code } from "../../compiler/wording.ts";
import type { FileLock } from "./file-lock.ts";
import { readGitHead } from "./git-head.ts";
import { realPathInside } from "./inside.ts";
import { bytesAt, checksumOf, HEAD_FILE, MANIFEST, type Change, type ManifestEntry } from "./journal.ts";
import { isLocalPath, localFolder } from "./local-folder.ts";
import { decode, ProjectChanged } from "./read-content.ts";
import type { Write } from "./write.ts";

/** A write that would change something, with the exact bytes. */
export interface PlannedWrite extends Change {
  readonly target: string;
  readonly bytes: Buffer | undefined;
  readonly oldBytes: Buffer | undefined;
}

/** Of several writes to one file, also through links, the last counts. */
export function planWrites(root: string, writes: readonly Write[]): PlannedWrite[] {
  const targetOf = (path: string): string =>
    realPathInside(root, path) ??
    refuse(
      "outside-project",
      `${code(path)} is not a place for a file inside the project.`,
      "Check that no part of the path is a link or a file.",
    );
  return [...new Map(writes.map((write) => [targetOf(write.path), write]))].flatMap(
    ([target, { path, text }]) => {
      const old = bytesAt(target);
      const bytes =
        text === null
          ? undefined
          : typeof text === "string"
            ? Buffer.from(old ? likeBefore(text, old.toString()) : text)
            : Buffer.from(text);
      if (bytes && typeof text === "string" && typeof decode(bytes) !== "string")
        refuse(
          "not-text",
          `${code(path)} could not be read back.`,
          "A file is text without zero bytes, of at most 16 MiB.",
        );
      if (bytes && old ? bytes.equals(old) : bytes === old) return [];
      return [{ path, target, bytes, oldBytes: old, before: checksumOf(old), deletes: !bytes }];
    },
  );
}

/** Gives a text the byte order mark and the line endings of the one that it replaces. */
function likeBefore(text: string, old: string): string {
  const hasCrlf = old.includes("\r\n");
  const hasLf = /(?<!\r)\n/.test(old);
  const body = hasCrlf === hasLf ? text : text.replace(/\r?\n/g, hasCrlf ? "\r\n" : "\n");
  return old.startsWith("\ufeff") && !body.startsWith("\ufeff") ? `\ufeff${body}` : body;
}

/**
 * Records the writes as the generation after `generation`, for `finishJournal` to apply. Everything that can
 * fail for lack of space or permission happens here. Throws `ProjectChanged` if `lock` is lost.
 */
export function commit(
  root: string,
  generation: number,
  planned: readonly PlannedWrite[],
  lock: FileLock,
): void {
  const journal = localFolder(root, "journal");
  const next = generation + 1;
  const staging = mkdtempSync(join(journal, `${next}.`));
  try {
    planned.forEach(({ path, target, bytes }, index) => {
      checkReplaceable(path, target, staging);
      if (!bytes) return;
      const staged = join(staging, String(index));
      writeFileSync(staged, bytes, { flush: true });
      if (existsSync(target)) chmodSync(staged, statSync(target).mode);
    });
    // A change of local files alone has no conflicts, so it is never rolled back.
    const isLocal = planned.every(({ path }) => isLocalPath(path));
    const entries = planned.map(({ path, before, deletes, bytes, oldBytes }): ManifestEntry => ({
      path,
      before,
      deletes,
      ...(!isLocal && {
        oldContent: oldBytes?.toString("base64") ?? null,
        newContent: bytes?.toString("base64") ?? null,
      }),
    }));
    writeFileSync(join(staging, MANIFEST), JSON.stringify(entries), { flush: true });
    if (!isLocal) writeFileSync(join(staging, HEAD_FILE), readGitHead(root));
    chmodSync(staging, statSync(journal).mode);
    if (!lock.isHeld()) throw new ProjectChanged();
    renameSync(staging, join(journal, String(next)));
  } catch (error) {
    rmSync(staging, { recursive: true, force: true });
    throw lock.isHeld() ? error : new ProjectChanged();
  }
}

function checkReplaceable(path: string, target: string, staging: string): void {
  let folder = dirname(target);
  while (!existsSync(folder)) folder = dirname(folder);
  accessSync(folder, constants.W_OK);
  if (statSync(folder).dev !== statSync(staging).dev) {
    refuse(
      "other-file-system",
      `${code(path)} is on another file system than \`.trama/local\`, so it cannot be replaced atomically.`,
      "Keep the project on one file system.",
    );
  }
}
