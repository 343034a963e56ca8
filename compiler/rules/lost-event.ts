import { rangeOfEvent } from "../outline.ts";
import { addStayPutHint } from "../reports/trace-lines.ts";
import { STRANDED_FINE } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import type { Verification } from "../verify/verification.ts";
import { code } from "../wording.ts";

export const lostEvent = defineRule<Verification>({
  code: "lost-event",
  severity: "warning",
  summary: "From `verify`: a bound Event is delivered while no Machine can take it.",
  explanation:
    "Some Transition is on the Event, but none of a State that is active then. Whoever emits it probably expects an effect. An Event that an active State has an exit on is not lost, even if the Machine stays put.",
  example: () => STRANDED_FINE,
  *check({ lost }) {
    for (const { event, trace } of lost) {
      const { ref, owner, index } = event;
      yield {
        subject: { ref, range: rangeOfEvent(owner.outline.events[index]!) },
        path: owner.path,
        message: `${code(ref)} can be emitted while no Machine can take it.`,
        hint: addStayPutHint(
          "Add a Transition where it should count. If it may pass, write `<!-- trama-ignore lost-event: why -->` under the Event.",
          trace,
        ),
        trace,
      };
    }
  },
});
