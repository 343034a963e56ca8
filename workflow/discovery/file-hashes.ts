import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import type { FileCache } from "../store/file-cache.ts";
import type { Entry, Stamp } from "../store/list-files.ts";
import { LARGEST_FILE } from "../store/read-content.ts";
import type { Snapshot } from "../store/snapshot.ts";

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

/** Text counts with LF line endings, so that a checkout on Windows has the same hashes. */
function hashFile(file: string, size: number): string {
  if (size <= LARGEST_FILE) {
    const bytes = readFileSync(file);
    const hasCrlf = bytes.includes("\r\n") && !bytes.includes(0);
    return sha256(hasCrlf ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes);
  }
  const [hash, piece, descriptor] = [createHash("sha256"), Buffer.alloc(2 ** 20), openSync(file, "r")];
  try {
    for (let length; (length = readSync(descriptor, piece)) > 0;) hash.update(piece.subarray(0, length));
    return hash.digest("hex");
  } finally {
    closeSync(descriptor);
  }
}

export type FileEntry = Entry & { readonly file: string; readonly stamp: Stamp };

/**
 * The SHA-256 of files, each read again only when it has changed.
 * @internal
 */
export class FileHashes {
  /** How many were really read. */
  hashed = 0;
  private readonly entries: Entry[] = [];
  private readonly cache: FileCache<string>;

  constructor(files: Snapshot, name: string) {
    this.cache = files.cache(name, 1, this.entries);
  }

  of(entry: FileEntry): string {
    this.entries.push(entry);
    return this.cache.get(entry, () => {
      this.hashed++;
      return hashFile(entry.file, entry.stamp[0]);
    });
  }
}
