import { NONE } from "../analysis/graph.ts";
import { transitionRef, type Machine, type State } from "../document.ts";
import { forbiddenInStateName, stateKey } from "../names.ts";
import { createSuggester } from "../nearest-name.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, didYouMean } from "../wording.ts";

/** The State that a target begins with, when prose follows it without a colon. */
const stateBefore = (target: string, states: readonly State[]): State | undefined =>
  states.find(
    ({ name }) =>
      stateKey(target).startsWith(stateKey(name)) &&
      /^(?: ?[,;(：[]| [-–—/] | (?:if|when|unless|only|and|emits) )/.test(target.slice(name.length)),
  );

/** Removes the separator or the parentheses from the text that follows a State name in a target. */
const extractProse = (text: string): string =>
  text.replace(/^[ ,;：/–—-]+/, "").replace(/^\(([^()]*)\)(\.?)$|^\[([^[\]]*)\]$/, "$1$2$3");

export const unknownState = defineRule<Machine>({
  code: "unknown-state",
  severity: "error",
  summary: "A Transition's target is no State of its Machine.",
  explanation:
    "The target is a State of the same Machine, at any depth, found ignoring case. It ends at the first colon. To move another Machine, emit an Event that it reacts to.",
  example: () => loanWith("### Out (initial)", "- `member.RETURN` → Clozed", "### Closed (final)"),
  *check(machine) {
    if (!machine.graph.enters.includes(NONE)) return;
    const { id, states } = machine;
    const misnamed = states
      .filter(({ name }) => forbiddenInStateName(name))
      .map(({ name }) => stateKey(name.replace(/[:`]/g, "").trim()));
    const unread = new Set([...machine.unread, ...misnamed]);
    const suggest = createSuggester();
    for (const transition of machine.transitions) {
      const { target, targetName, targetRange } = transition;
      if (target !== NONE || unread.has(stateKey(targetName))) continue;
      let start: State | undefined;
      // A target is a bare name: no Machine before it, no marker after it.
      const bare = targetName.replace(`${id}/`, "").replace(/ ?\((?:initial|final)\)$/i, "");
      const suggestion = suggest(bare, () => {
        start = stateBefore(bare, states);
        return start ? [] : states.map(({ name }) => name);
      });
      yield {
        subject: { range: targetRange, ref: transitionRef(machine, transition) },
        message: `Machine ${code(id)} has no State named ${code(targetName)}.`,
        hint: start
          ? `Put a colon between ${code(start.name)} and the prose.`
          : didYouMean(suggestion, "Add a heading for it, or name a State that exists."),
        suggestion: start ? `${start.name}: ${extractProse(bare.slice(start.name.length))}` : suggestion,
      };
    }
  },
});
