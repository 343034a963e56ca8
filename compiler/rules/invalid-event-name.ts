import type { Actor, Machine } from "../document.ts";
import { isEventName, toEventName } from "../names.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, didYouMean } from "../wording.ts";

const NAME_AND_DESCRIPTION = /^(?!event:)([^\s:(]+)(?:: | [-–—] | (?=\())(.+)/i;

export const invalidEventName = defineRule<Actor | Machine>({
  code: "invalid-event-name",
  severity: "error",
  summary: "An Event's name is not in capitals.",
  explanation:
    "An Event's name is ASCII capitals and digits, in words joined by single underscores, starting with a letter.",
  example: () => loanWith("### Closed (initial)", "## Events", "### Fell due"),
  *check(owner) {
    for (const event of owner.events) {
      if (isEventName(event.name)) continue;
      const [, name = event.name, description] = NAME_AND_DESCRIPTION.exec(event.name) ?? [];
      const suggestion = [toEventName(name.replace(`${owner.id}.`, "").replace(/^event: /i, ""))].find(
        isEventName,
      );
      yield {
        subject: event,
        message:
          event.name === "" ? "This Event has no name." : `${code(event.name)} is not a valid Event name.`,
        hint: didYouMean(suggestion, "Write capitals and digits joined by underscores, as in `FELL_DUE`."),
        suggestion: suggestion && description ? `${suggestion}\n\n${description}` : suggestion,
      };
    }
  },
});
