import type { Model } from "../model.ts";
import { rangeOfEvent } from "../outline.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const unreceivedEvent = defineRule<Model>({
  code: "unreceived-event",
  severity: "warning",
  summary: "An Event is declared, and no Transition anywhere is on it.",
  explanation:
    "Either a Machine should react to it or it is not needed. It is not reported while the Model has errors, which may hide the Transition.",
  example: () => loanWith("### Out (initial)", "- `member.RETURN` → Closed", "### Closed (final)"),
  *check({ events }) {
    for (const { ref, owner, index } of [...events.values()].filter(({ isReceived }) => !isReceived)) {
      yield {
        subject: { ref, range: rangeOfEvent(owner.outline.events[index]!) },
        path: owner.path,
        message: `No Transition is on ${code(ref)}.`,
        hint: "Add one to the Machine that should react, or delete the Event.",
      };
    }
  },
});
