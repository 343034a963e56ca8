import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { errorCode } from "../refusal.ts";
import { readGitHead } from "./git-head.ts";
import { realPathInside } from "./inside.ts";
import { isLocalPath, LOCAL } from "./local-folder.ts";

// Each change to the project is a numbered directory in the journal. It holds the new files, named by their
// index in the manifest, and is committed by the one rename that gives it its number. Finishing it moves
// those files to their targets and deletes the manifest. The highest number is the project's generation.

export const MANIFEST = "changes.json";
/** A copy of git's `HEAD` at the commit. Journals of format version 1 have none. */
export const HEAD_FILE = "HEAD";

export interface Change {
  readonly path: string;
  /** The checksum of the file that the change replaces; null when there was none. */
  readonly before: string | null;
  readonly deletes: boolean;
}

export interface ManifestEntry extends Change {
  /** The file's bytes in base64, or null for no file. Journals of format version 1 have neither key. */
  readonly oldContent?: string | null;
  readonly newContent?: string | null;
}

/** A manifest entry, compared with the disk. */
export interface JournalFile extends ManifestEntry {
  readonly target: string;
  /** Where the new content is staged; null for a deletion, or once it has been moved. */
  readonly staged: string | null;
  /**
   * `pending` and `applied` files have the old and the new content. Something other than Trama changed a
   * `conflicting` file before it was written, and an `overwritten` or `reverted` file afterwards.
   */
  readonly status: "pending" | "applied" | "conflicting" | "overwritten" | "reverted";
}

/** A committed change whose manifest still exists. */
export interface Journal {
  readonly generation: number;
  readonly files: readonly JournalFile[];
  /** Why the pending files must not be written; undefined if they complete the change. */
  readonly conflict: "files" | "branch" | undefined;
}

export const checksumOf = (bytes: Buffer | undefined): string | null =>
  bytes ? `${bytes.length}:${crc32(bytes)}` : null;

export const decodeContent = (content: string | null | undefined): Buffer | undefined =>
  typeof content === "string" ? Buffer.from(content, "base64") : undefined;

export function bytesAt(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function currentGeneration(root: string): number {
  const folder = join(root, LOCAL, "journal");
  if (!existsSync(folder)) return 0;
  return readdirSync(folder).reduce(
    (highest, name) => (/^\d+$/.test(name) ? Math.max(highest, Number(name)) : highest),
    0,
  );
}

/** The real path of a file in a generation's directory; undefined if a link leads out of the project. */
export const resolveJournalPath = (root: string, generation: number, name: string): string | undefined =>
  realPathInside(root, `${LOCAL}/journal/${generation}/${name}`);

/** Undefined if the generation is finished. */
export function readJournal(root: string, generation: number): Journal | undefined {
  if (!existsSync(join(root, LOCAL, "journal", String(generation), MANIFEST))) return undefined;
  const files = readManifest(resolveJournalPath(root, generation, MANIFEST)).flatMap((entry, index) => {
    const target = realPathInside(root, entry.path);
    const stagedPath = entry.deletes ? null : resolveJournalPath(root, generation, String(index));
    if (target === undefined || stagedPath === undefined) return [];
    // The staged file is checked before the target is read, because a live writer may move it in between.
    const staged = stagedPath !== null && existsSync(stagedPath) ? stagedPath : null;
    return [{ ...entry, target, staged, status: getStatus(entry, staged, checksumOf(bytesAt(target))) }];
  });
  return { generation, files, conflict: findConflict(root, generation, files) };
}

function getStatus(
  { before, deletes, newContent }: ManifestEntry,
  staged: string | null,
  checksum: string | null,
): JournalFile["status"] {
  const isMoved = !deletes && staged === null;
  if (checksum === before) return isMoved ? "reverted" : "pending";
  if (isMoved && newContent === undefined) return "applied";
  const after = checksumOf(decodeContent(newContent) ?? (staged === null ? undefined : bytesAt(staged)));
  if (checksum === after) return "applied";
  return isMoved ? "overwritten" : "conflicting";
}

function findConflict(root: string, generation: number, files: readonly JournalFile[]): Journal["conflict"] {
  const statuses = new Set(files.filter(({ path }) => !isLocalPath(path)).map(({ status }) => status));
  // Once all project files have been written, the change is complete, whatever has happened to them since.
  if (!statuses.has("pending") && !statuses.has("conflicting")) return undefined;
  if (statuses.has("conflicting") || statuses.has("overwritten") || statuses.has("reverted")) return "files";
  // Git has carried the applied files to the current branch, so the others belong there too.
  if (statuses.has("applied")) return undefined;
  const headPath = resolveJournalPath(root, generation, HEAD_FILE);
  const head = headPath === undefined ? undefined : bytesAt(headPath)?.toString();
  return head === undefined || head === readGitHead(root) ? undefined : "branch";
}

/** A manifest is flushed before it is committed, so one that does not parse is not ours. */
function readManifest(file: string | undefined): ManifestEntry[] {
  try {
    const entries = JSON.parse(readFileSync(file ?? "", "utf8")) as ManifestEntry[];
    return entries.every(({ path }) => typeof path === "string") ? entries : [];
  } catch {
    return [];
  }
}
