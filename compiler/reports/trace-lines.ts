import type { Trace } from "../verify/verification.ts";
import { code } from "../wording.ts";

const MOST_STEPS = 12;
const MOST_EVENTS = 40;

export const isPossible = (trace: Trace): boolean =>
  trace.some(({ steps }) => steps.some(({ conditional }) => conditional));

/** Appends to `hint` how to exclude the last step of `trace` in which a Machine stays put, if there is one. */
export function addStayPutHint(hint: string, trace: Trace): string {
  const step = trace.flatMap(({ steps }) => steps).findLast(({ stays }) => stays);
  return step
    ? `${hint} If ${code(step.machine)} never stays in ${code(step.from)} on ${code(step.event)}, begin the prose of an exit there with \`always;\` or \`otherwise;\`.`
    : hint;
}

export const traceHeading = (trace: Trace): string =>
  trace.length === 0 ? "from the start" : isPossible(trace) ? "possible, if the conditions allow:" : "after:";

/** A numbered line for each free Event, and below it one for each step. */
export function traceLines(trace: Trace): string[] {
  const skipped = Math.max(0, trace.length - MOST_EVENTS);
  const lines = trace.slice(skipped).flatMap(({ event, steps }, index) => [
    `${skipped + index + 1}. ${event}`,
    ...steps.slice(0, MOST_STEPS).map((step) => {
      const cause = step.event === event ? "" : ` on ${step.event}`;
      if (step.stays) return `   ${step.machine}: stays in ${step.from}${cause} (not taken: ${step.prose})`;
      const effect = step.conditional
        ? ` (${step.prose})`
        : step.emits.length > 0
          ? `, emits ${step.emits.join(", ")}`
          : "";
      return `   ${step.machine}: ${step.from} → ${step.to}${cause}${effect}`;
    }),
    ...(steps.length > MOST_STEPS ? [`   and ${steps.length - MOST_STEPS} more steps`] : []),
  ]);
  return skipped > 0 ? [`(${skipped} earlier Events are in the JSON)`, ...lines] : lines;
}

export const traceSentence = (trace: Trace): string =>
  trace.length === 0
    ? "That is so from the start."
    : `${isPossible(trace) ? "If the conditions allow, after" : "After"}: ${trace.map(({ event }) => event).join(", ")}.`;
