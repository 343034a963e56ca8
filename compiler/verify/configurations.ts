import { NONE } from "../analysis/graph.ts";

/** Up to this many possible configurations, each has a place of its own in the table. */
const DIRECT = 2 ** 24;

export function grown(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}

/** The configurations at rest that have been seen, numbered in the order of discovery. */
export class Configurations {
  count = 0;
  /** For each, its words and then the number of the one that it was first reached from. */
  private records: Int32Array;
  /** Open addressing. An entry is a number plus one. */
  private table: Int32Array;
  private readonly width: number;
  private readonly isDirect: boolean;

  constructor(wordSizes: readonly number[]) {
    this.width = wordSizes.length;
    this.isDirect = this.width === 1 && wordSizes[0]! <= DIRECT;
    this.table = new Int32Array(this.isDirect ? wordSizes[0]! : 64);
    this.records = new Int32Array(8 * (this.width + 1));
  }

  /** Gives its number, whether it is new or not. */
  add(words: Int32Array, parent: number): number {
    const place = this.isDirect ? words[0]! : this.placeOf(words, 0);
    const known = this.table[place]!;
    if (known !== 0) return known - 1;
    const { width } = this;
    const at = this.count * (width + 1);
    if (at === this.records.length) this.records = grown(this.records);
    for (let word = 0; word < width; word++) this.records[at + word] = words[word]!;
    this.records[at + width] = parent;
    this.table[place] = ++this.count;
    if (!this.isDirect && this.count * 2 > this.table.length) this.rehash();
    return this.count - 1;
  }

  /** The number of the configuration `words`, or `NONE` if it was never added. */
  findNumber(words: Int32Array): number {
    return this.table[this.isDirect ? words[0]! : this.placeOf(words, 0)]! - 1;
  }

  read(number: number, into: Int32Array): void {
    const { width, records } = this;
    for (let word = 0; word < width; word++) into[word] = records[number * (width + 1) + word]!;
  }

  /** From the first one to this one. */
  pathTo(number: number): number[] {
    const path = [];
    for (let at = number; at !== NONE; at = this.records[(at + 1) * (this.width + 1) - 1]!) path.push(at);
    return path.reverse();
  }

  /** Where the words at `start` are in the table, or would go. */
  private placeOf(words: Int32Array, start: number): number {
    const { width, table, records } = this;
    let hash = 0;
    for (let word = 0; word < width; word++) {
      hash = Math.imul(hash ^ words[start + word]!, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (let place = hash & (table.length - 1); ; place = (place + 1) & (table.length - 1)) {
      if (table[place] === 0) return place;
      const at = (table[place]! - 1) * (width + 1);
      let word = 0;
      while (word < width && records[at + word] === words[start + word]) word++;
      if (word === width) return place;
    }
  }

  private rehash(): void {
    this.table = new Int32Array(this.table.length * 2);
    for (let number = 0; number < this.count; number++)
      this.table[this.placeOf(this.records, number * (this.width + 1))] = number + 1;
  }
}
