import { grown } from "./configurations.ts";

/**
 * Finds the configurations in which a Machine waits for ever. For each configuration it keeps a bit for each
 * watched Machine that waits there and cannot move next, and the edges that leave it if any bit is set.
 */
export class Waits {
  private readonly width: number;
  private pending: Int32Array;
  /** Pairs of numbers: from, to. */
  private edges: Int32Array = new Int32Array(64);
  private length = 0;
  private kept = 0;

  constructor(watched: number) {
    this.width = Math.ceil(watched / 32);
    this.pending = new Int32Array(8 * this.width);
  }

  setWaiting(configuration: number, watched: number, isWaiting: boolean): void {
    while ((configuration + 1) * this.width > this.pending.length) this.pending = grown(this.pending);
    const at = configuration * this.width + (watched >> 5);
    this.pending[at] = isWaiting ? this.pending[at]! | (1 << watched) : this.pending[at]! & ~(1 << watched);
  }

  addEdge(from: number, to: number): void {
    if (this.length === this.edges.length) this.edges = grown(this.edges);
    this.edges[this.length++] = from;
    this.edges[this.length++] = to;
  }

  /** One that was not searched to the end may yet let any Machine move. */
  finish(configuration: number, isWhole: boolean): void {
    let bits = 0;
    for (let at = configuration * this.width; at < (configuration + 1) * this.width; at++)
      bits |= isWhole ? (this.pending[at] ?? 0) : (this.pending[at] = 0);
    this.kept = this.length = bits === 0 ? this.kept : this.length;
  }

  /** Clears each bit from which a configuration without it can be reached. Those that stay are stuck. */
  settle(count: number): void {
    const { width, edges, length } = this;
    while (count * width > this.pending.length) this.pending = grown(this.pending);
    const { pending } = this;
    const starts = new Int32Array(count + 1);
    for (let at = 1; at < length; at += 2) starts[edges[at]!]!++;
    for (let to = 1; to <= count; to++) starts[to]! += starts[to - 1]!;
    const sources = new Int32Array(length / 2);
    for (let at = 0; at < length; at += 2) sources[--starts[edges[at + 1]!]!] = edges[at]!;

    const due = new Int32Array(count).map((_, number) => number);
    const isDue = new Uint8Array(count).fill(1);
    for (let top = count; top > 0;) {
      const to = due[--top]!;
      isDue[to] = 0;
      for (let at = starts[to]!; at < starts[to + 1]!; at++) {
        const from = sources[at]!;
        let cleared = 0;
        for (let word = 0; word < width; word++) {
          cleared |= pending[from * width + word]! & ~pending[to * width + word]!;
          pending[from * width + word]! &= pending[to * width + word]!;
        }
        if (cleared !== 0 && !isDue[from]) isDue[(due[top++] = from)] = 1;
      }
    }
  }

  isStuck(configuration: number, watched: number): boolean {
    return (this.pending[configuration * this.width + (watched >> 5)]! & (1 << watched)) !== 0;
  }
}
