import { crc32 } from "node:zlib";
import { readCacheFile, writeCacheFile } from "./cache-file.ts";
import type { Entry, Stamp } from "./list-files.ts";

/**
 * By path: the stamp, a space, and the value's JSON. A new record is kept as bytes, outside the JavaScript heap:
 * thousands of surviving strings make V8 grow its young generation, which slows all later allocation.
 */
type Records = Map<string, string | Buffer>;

/**
 * What was computed from each file, kept between runs for as long as the file's stamp holds. It is spread
 * over `shards` files, so that asking about one source file does not load the facts of all.
 */
export class FileCache<T> {
  private readonly root: string;
  private readonly name: string;
  private readonly shards: number;
  /** The files that exist; the records of others are dropped. */
  private readonly entries: readonly Entry[];
  /** A time before their stamps were taken. */
  private readonly listedAt: number;

  private readonly loaded: (Records | undefined)[] = [];
  /** For a process that asks again. */
  private readonly values = new WeakMap<Entry, T>();
  private readonly changed = new Set<number>();

  constructor(root: string, name: string, shards: number, entries: readonly Entry[], listedAt: number) {
    this.root = root;
    this.name = name;
    this.shards = shards;
    this.entries = entries;
    this.listedAt = listedAt;
  }

  /** The value is decoded from its line whether or not it was found, so the cache cannot change an answer. */
  get(entry: Entry, compute: () => T): T {
    return this.find(entry) ?? this.remember(entry, JSON.parse(this.record(entry, compute())) as T);
  }

  /** For large values that are known to survive that: a new one is given as it is. */
  getPlain(entry: Entry, compute: () => T): T {
    const found = this.find(entry);
    if (found !== undefined) return found;
    const value = compute();
    this.record(entry, value);
    return this.remember(entry, value);
  }

  /** Nothing on a miss. */
  find(entry: Entry): T | undefined {
    const { path, stamp } = entry;
    const value = this.values.get(entry);
    if (value !== undefined || !stamp) return value;
    const record = this.recordsOf(this.shardOf(path)).get(path)?.toString();
    if (record === undefined) return undefined;
    const prefix = prefixOf(stamp);
    return record.startsWith(prefix)
      ? this.remember(entry, JSON.parse(record.slice(prefix.length)) as T)
      : undefined;
  }

  save(): void {
    for (const shard of this.changed) {
      const records = this.loaded[shard]!;
      const lines: (string | Buffer)[] = [];
      for (const { path } of this.entries) {
        const record = records.get(path);
        if (record !== undefined) lines.push(path, record);
      }
      writeCacheFile(this.root, `${this.name}-${shard}`, lines);
    }
    this.changed.clear();
  }

  /** Returns the value's JSON. */
  private record({ path, stamp }: Entry, value: T): string {
    const json = JSON.stringify(value);
    if (stamp && isSettled(stamp, this.listedAt) && !path.includes("\n")) {
      const shard = this.shardOf(path);
      this.recordsOf(shard).set(path, Buffer.from(prefixOf(stamp) + json));
      this.changed.add(shard);
    }
    return json;
  }

  private remember(entry: Entry, value: T): T {
    this.values.set(entry, value);
    return value;
  }

  private shardOf(path: string): number {
    return this.shards === 1 ? 0 : crc32(path) % this.shards;
  }

  private recordsOf(shard: number): Records {
    return (this.loaded[shard] ??= this.load(shard));
  }

  private load(shard: number): Records {
    const records: Records = new Map();
    const lines = readCacheFile(this.root, `${this.name}-${shard}`);
    for (let at = 1; at < lines.length; at += 2) records.set(lines[at - 1]!, lines[at]!);
    return records;
  }
}

/** Seconds and microseconds, because small whole numbers print several times faster than a fraction. */
const timeKey = (ms: number): string => `${Math.floor(ms / 1000)}.${Math.floor((ms % 1000) * 1000)}`;

const prefixOf = (stamp: Stamp): string =>
  `${stamp[0]}:${timeKey(stamp[1])}:${timeKey(stamp[2])}:${stamp[3]} `;

/**
 * A file system's clock ticks, and a second write within one tick leaves the stamp as it was. So a file
 * is cached only once its tick is well over: after 50 ms, or 3 s where times are whole seconds.
 */
function isSettled([, modified, changed]: Stamp, listedAt: number): boolean {
  return listedAt - Math.max(modified, changed) > (changed % 1000 === 0 ? 3000 : 50);
}
