import { rangeOfEvent } from "../outline.ts";
import { addStayPutHint } from "../reports/trace-lines.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import type { Verification } from "../verify/verification.ts";
import { code } from "../wording.ts";

export const livelock = defineRule<Verification>({
  code: "livelock",
  severity: "warning",
  summary: "From `verify`: Machines can go on emitting Events to each other for ever.",
  explanation:
    "The System never comes to rest: delivery returns to where it was, or the queue grows to 64 Events more than all Machines can emit at once. A retry that a condition ends is reported as possible, since conditions are not evaluated.",
  example: () =>
    loanWith(
      "### Out (initial)",
      "- `member.RETURN` → Out: emits `CHECK`.",
      "- `CHECK` → Out: emits `CHECK`.",
      "## Events",
      "### CHECK",
    ),
  *check({ livelocks }) {
    for (const { event, overflows, trace } of livelocks) {
      const { ref, owner, index } = event;
      yield {
        subject: { ref, range: rangeOfEvent(owner.outline.events[index]!) },
        path: owner.path,
        message: `${code(ref)} can ${overflows ? "fill the queue without end" : "lead to itself again and again"}, so that the System never comes to rest.`,
        hint: addStayPutHint(
          "Break the loop. If a condition ends it, write `<!-- trama-ignore livelock: why -->` under the Event.",
          trace,
        ),
        trace,
      };
    }
  },
});
