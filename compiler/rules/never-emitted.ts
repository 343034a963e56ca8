import { liveness } from "../analysis/liveness.ts";
import { chainOfWaits, findWaits, type Waits } from "../analysis/waits.ts";
import type { DeclaredEvent, Model } from "../model.ts";
import { rangeOfEvent } from "../outline.ts";
import { CIRCULAR_WAIT } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

function causeOf(event: DeclaredEvent, waits: Waits): readonly [cause: string, hint: string] {
  const wait = waits.ofEvent(event);
  const circle = chainOfWaits(wait, (other) => other === wait).map(({ ref }) => code(ref));
  if (circle.length > 0) {
    const shown =
      circle.length > 6 ? [...circle.slice(0, 4), `${circle.length - 5} more`, circle.at(-1)!] : circle;
    return [
      `it waits for ${shown.join(", which waits for ")}`,
      "Break the circular wait: let one of these Events be emitted without the others.",
    ];
  }
  const [awaited] = chainOfWaits(wait, (other) => other.event !== undefined);
  if (awaited)
    return [
      `it waits for ${code(awaited.ref)}, which is never emitted either`,
      `Start with ${code(awaited.ref)}.`,
    ];
  return [
    "no Transition that emits it can ever be taken",
    "Make one of them reachable, or emit it from another.",
  ];
}

export const neverEmitted = defineRule<Model>({
  code: "never-emitted",
  severity: "warning",
  summary: "A bound Event is emitted only by Transitions that can never be taken.",
  explanation:
    "An Event that `emits` clauses name, and that its Machine's Transitions mention nowhere else, occurs only through those clauses. Starting from the initial States, Trama follows every Transition whose Event is free or has been emitted. Machines that each wait for the other never get going.",
  example: () => CIRCULAR_WAIT,
  *check(model) {
    const live = liveness(model);
    let waits: Waits | undefined;
    for (const event of live.neverEmitted) {
      const { path, outline } = event.owner;
      const [cause, hint] = causeOf(event, (waits ??= findWaits(live)));
      const subject = { ref: event.ref, range: rangeOfEvent(outline.events[event.index]!) };
      yield { subject, path, message: `${code(event.ref)} is never emitted: ${cause}.`, hint };
    }
  },
});
