import { unknownEvents } from "../analysis/unknown-events.ts";
import { ownerOf, type Model } from "../model.ts";
import { splitEvent } from "../names.ts";
import { createSuggester } from "../nearest-name.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, didYouMean } from "../wording.ts";

export const unknownEvent = defineRule<Model>({
  code: "unknown-event",
  severity: "error",
  summary: "A Transition is on an Event that its owner does not declare.",
  explanation:
    "Each Event is declared once, as a `###` heading under `## Events` in its owner's file. An Event with no owner before it is the Machine's own.",
  example: () => loanWith("### Out (initial)", "- `member.RETRUN` → Closed", "### Closed (final)"),
  *check(model) {
    const suggest = createSuggester();
    for (const { path, machine, ref, transition, fault } of unknownEvents(model, "event")) {
      const { eventRange, event } = transition;
      const [owner, name] = splitEvent(event);
      const isBare = owner === machine && eventRange.endColumn - eventRange.column === name.length;
      const elsewhere = (): string[] =>
        [...model.events.keys()].filter((other) => other.endsWith(`.${name}`));
      const suggestion = (isBare ? suggest(name, elsewhere) : undefined) ?? suggest(name, fault.known);
      yield {
        subject: { ref, range: { ...eventRange, column: eventRange.endColumn - name.length } },
        path,
        message: fault.message,
        hint: didYouMean(
          suggestion,
          `Declare it under \`## Events\` in ${code(ownerOf(model, owner)!.path)}.`,
        ),
        suggestion,
      };
    }
  },
});
