/** A seeded generator (a 32-bit linear congruential one), so that every run sees the same input. */
export function createRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (limit: number) => Math.floor(next() * limit);
  return {
    below,
    chance: (odds: number) => next() < odds,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
  };
}
