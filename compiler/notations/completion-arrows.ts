import { code, codeList } from "../wording.ts";
import { isInside, type Arrow, type Chart } from "./chart.ts";

/** Each completion arrow is copied to every final sub-State; this bound keeps the output linear in the input. */
const MAX_FINAL_STATE_COUNT = 32;

/**
 * A composite State's Transition applies in all of its sub-States, but a completion arrow applies only in the
 * final ones. Returns the arrows with each completion arrow starting from those, which then lose their marker.
 */
export function moveCompletionArrows({ states, arrows, dropped }: Chart): Arrow[] {
  const composites = new Set([...states.values()].map(({ parent }) => parent));
  const finalStates = Map.groupBy(
    [...states.values()].filter(({ isFinal }) => isFinal),
    ({ parent }) => parent,
  );
  return arrows.flatMap((arrow) => {
    const { from, to, completedState } = arrow;
    if (!completedState || (completedState === from && !composites.has(from))) return arrow;
    const sources = isInside(completedState, from) ? (finalStates.get(completedState) ?? []) : [];
    const subject = `The arrow from ${code(from.name)} to ${code(to.name)} is taken when ${code(completedState.name)} completes.`;
    if (sources.length === 0 || sources.length > MAX_FINAL_STATE_COUNT) {
      dropped.push(
        `${subject} The Model can take it ${composites.has(from) ? "from any sub-State" : "at any time"}.`,
      );
      return arrow;
    }
    const sourceNames = codeList(sources.map(({ name }) => name));
    dropped.push(`${subject} In the Model it starts from ${sourceNames}, and waits for an Event.`);
    for (const source of sources) source.isFinal = false;
    return sources.map((source) => ({ ...arrow, from: source }));
  });
}
