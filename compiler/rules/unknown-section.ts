import type { Actor, Machine } from "../document.ts";
import { nearestName } from "../nearest-name.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, codeList, didYouMean } from "../wording.ts";

export const unknownSection = defineRule<Actor | Machine>({
  code: "unknown-section",
  severity: "error",
  summary: "A Machine or an Actor has a `##` heading that Trama does not know.",
  explanation:
    "A Machine has `## States` and `## Events`; an Actor has only `## Events`. Other text goes in the description, under the title.",
  example: () => loanWith("### Closed (initial)", "## Event", "### ENDED"),
  *check(owner) {
    const known = owner.kind === "machine" ? ["States", "Events"] : ["Events"];
    for (const section of owner.sections) {
      // In a file without a title, the first such heading is the title at the wrong level.
      if (section.kind !== "unknown" || (!owner.title && section === owner.sections[0])) continue;
      const suggestion = nearestName(section.text, known);
      const advice = /^states$/i.test(section.text)
        ? "Actors only emit Events. Move the file into a Feature's folder to make it a Machine."
        : `Only ${codeList(known)} may stand at this level. Move other text up, under the title.`;
      yield {
        subject: section,
        message: `${owner.kind === "machine" ? "A Machine" : "An Actor"} has no section named ${code(section.text)}.`,
        hint: didYouMean(suggestion, advice),
        suggestion,
      };
    }
  },
});
