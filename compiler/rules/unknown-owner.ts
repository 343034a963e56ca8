import { unknownEvents } from "../analysis/unknown-events.ts";
import type { Model } from "../model.ts";
import { isId } from "../names.ts";
import { createSuggester } from "../nearest-name.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, didYouMean } from "../wording.ts";

export const unknownOwner = defineRule<Model>({
  code: "unknown-owner",
  severity: "error",
  summary: "A Transition's Event names no Machine or Actor.",
  explanation:
    "The part before the dot is the ID of the Machine or Actor that emits the Event. People, outside services and time are Actors.",
  example: () => loanWith("### Out (initial)", "- `membr.RETURN` → Closed", "### Closed (final)"),
  *check(model) {
    const suggest = createSuggester();
    for (const { path, ref, transition, fault } of unknownEvents(model, "owner")) {
      const { eventRange } = transition;
      const suggestion = suggest(fault.name, fault.known);
      const advice =
        isId(fault.name) && !model.features.has(fault.name)
          ? `Add ${code(`model/actors/${fault.name}.md`)}, or name an owner that exists.`
          : "Name the Machine or Actor that emits the Event.";
      yield {
        subject: { ref, range: { ...eventRange, endColumn: eventRange.column + fault.name.length } },
        path,
        message: fault.message,
        hint: didYouMean(suggestion, advice),
        suggestion,
      };
    }
  },
});
