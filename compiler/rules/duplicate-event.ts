import type { Actor, Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const duplicateEvent = defineRule<Actor | Machine>({
  code: "duplicate-event",
  severity: "error",
  summary: "A Machine or an Actor declares an Event twice.",
  explanation: "One declaration holds the Event's one description.",
  example: () => loanWith("### Closed (initial)", "## Events", "### ENDED", "### ENDED"),
  *check(owner) {
    const lines = new Map<string, number>();
    for (const event of owner.events) {
      const line = lines.get(event.name);
      if (line === undefined) lines.set(event.name, event.range.line);
      else if (event.name !== "") {
        yield {
          subject: event,
          message: `${code(owner.id)} already declares ${code(event.name)}.`,
          hint: `Rename this one, or merge it into the one on line ${line}.`,
        };
      }
    }
  },
});
