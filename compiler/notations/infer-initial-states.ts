import type { Arrow, ChartState } from "./chart.ts";

const getAncestorsAndSelf = (state: ChartState | undefined): ChartState[] =>
  state ? [...getAncestorsAndSelf(state.parent), state] : [];

/**
 * By parent, the most likely initial State of a diagram that marks none: the first source of an arrow between
 * siblings that is not also the target of one, or in a cycle the first source.
 */
export function inferInitialStates(arrows: readonly Arrow[]): Map<ChartState | undefined, ChartState> {
  const sources = new Set<ChartState>();
  const targets = new Set<ChartState>();
  for (const { from, to } of arrows) {
    const [sourcePath, targetPath] = [getAncestorsAndSelf(from), getAncestorsAndSelf(to)];
    const depth = sourcePath.findIndex((state, index) => state !== targetPath[index]);
    if (!targetPath[depth]) continue;
    sources.add(sourcePath[depth]!);
    targets.add(targetPath[depth]);
  }
  return new Map(
    Array.from(
      Map.groupBy(sources, ({ parent }) => parent),
      ([parent, candidates]) => [parent, candidates.find((state) => !targets.has(state)) ?? candidates[0]!],
    ),
  );
}
