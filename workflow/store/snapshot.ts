import { statSync } from "node:fs";
import type { Content } from "../../compiler/document.ts";
import { FileCache } from "./file-cache.ts";
import { bytesAt, currentGeneration, readJournal, type Journal } from "./journal.ts";
import { isSameStamp, listFiles, stampOf, type Entry } from "./list-files.ts";
import { decode, ProjectChanged, readContent } from "./read-content.ts";
import { planSetAside } from "./set-aside.ts";

/** Deeper than anything belongs, so that a misplaced file is reported and not missed. */
export const ANY_DEPTH = 16;

/** What has been learnt of the disk at one generation. */
interface Disk {
  readonly generation: number;
  readonly takenAt: number;
  /** What that generation has still to write; null for a file that it deletes. */
  readonly pending: ReadonlyMap<string, Entry | null>;
  readonly listings: Map<string, Entry[]>;
  readonly caches: Map<string, FileCache<unknown>>;
}

/** The files as the next writer's recovery will leave them. */
function listPendingEntries(journal: Journal): [string, Entry | null][] {
  if (!journal.conflict)
    return journal.files
      .filter(({ status }) => status === "pending")
      .map(({ path, staged }) => [path, staged === null ? null : { path, file: staged, stamp: undefined }]);
  return planSetAside(journal).writes.map(({ path, text }) => {
    if (text === null) return [path, null];
    const content = decode(text);
    return [
      path,
      { path, file: typeof content === "string" ? { text: content } : content, stamp: undefined },
    ];
  });
}

function readDisk(root: string): Disk {
  const takenAt = Date.now();
  const generation = currentGeneration(root);
  const journal = readJournal(root, generation);
  const pending = journal ? listPendingEntries(journal) : [];
  return { generation, takenAt, pending: new Map(pending), listings: new Map(), caches: new Map() };
}

/** The project's files as of one generation: the disk, under whatever that generation has still to write. */
export class Snapshot {
  readonly root: string;
  private readonly disk: Disk;
  private readonly overlaid: Disk["pending"];

  constructor(root: string, disk = readDisk(root), overlaid = disk.pending) {
    this.root = root;
    this.disk = disk;
    this.overlaid = overlaid;
  }

  get generation(): number {
    return this.disk.generation;
  }

  get takenAt(): number {
    return this.disk.takenAt;
  }

  /** The same disk, which is not read again, under an editor's texts. */
  withBuffers(buffers: readonly Entry[]): Snapshot {
    return new Snapshot(
      this.root,
      this.disk,
      new Map([...this.overlaid, ...buffers.map((buffer) => [buffer.path, buffer] as const)]),
    );
  }

  /** The files at or below a path, to a depth, but for those that are passed over. */
  list(start: string, depth: number): readonly Entry[] {
    const { listings } = this.disk;
    const key = `${depth} ${start}`;
    const entries = listings.get(key) ?? listings.set(key, listFiles(this.root, start, depth)).get(key)!;
    const isListed = (path: string): boolean =>
      path === start ||
      (path.startsWith(`${start}/`) && path.slice(start.length).split("/").length <= depth + 1);
    const overlaid = [...this.overlaid].filter(([path]) => isListed(path));
    if (overlaid.length === 0) return entries;
    return [
      ...entries.filter(({ path }) => !this.overlaid.has(path)),
      ...overlaid.flatMap(([, entry]) => entry ?? []),
    ];
  }

  /** With images, dot-files and the like. */
  listEverything(start: string): Entry[] {
    return listFiles(this.root, start, ANY_DEPTH, () => false);
  }

  contentOf({ file }: Entry): Content {
    return typeof file === "string" ? readContent(file) : "text" in file ? file.text : file;
  }

  bytesOf({ file }: Entry): Uint8Array | undefined {
    return typeof file === "string" ? bytesAt(file) : undefined;
  }

  /** The content, for a second look that has to agree with what was learnt from the first. */
  unchangedContentOf(entry: Entry): Content {
    const { file, stamp } = entry;
    const content = this.contentOf(entry);
    if (typeof file !== "string" || !stamp) return content;
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats || !isSameStamp(stamp, stampOf(stats))) throw new ProjectChanged();
    return content;
  }

  /** Nothing when there is no such file. */
  read(path: string): Content | undefined {
    const [entry] = this.list(path, 0);
    return entry && this.unchangedContentOf(entry);
  }

  /** A cache of something computed from each of `entries`. */
  cache<T>(name: string, shards: number, entries: readonly Entry[]): FileCache<T> {
    const { caches, takenAt } = this.disk;
    if (!caches.has(name)) caches.set(name, new FileCache(this.root, name, shards, entries, takenAt));
    return caches.get(name) as FileCache<T>;
  }

  saveCaches(): void {
    for (const cache of this.disk.caches.values()) cache.save();
  }

  isCurrent(): boolean {
    return currentGeneration(this.root) === this.generation;
  }
}
