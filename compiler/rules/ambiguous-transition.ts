import { findDisabledExits } from "../analysis/enabled-graph.ts";
import { rivalTransitions } from "../analysis/rival-transitions.ts";
import { transitionRef, type Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const ambiguousTransition = defineRule<Machine>({
  code: "ambiguous-transition",
  severity: "warning",
  summary: "Two exact exits of one State share an Event, and differ in target or emissions.",
  explanation:
    "Nothing says which one is taken. Order means nothing, and a sub-State's Transition does not override its parent's. An `otherwise` exit beside an exact one is reported too, since it is never taken.",
  example: () =>
    loanWith(
      "### Out (initial)",
      "- `member.RETURN` → Closed",
      "- `member.RETURN` → Disputed",
      "### Closed (final)",
      "### Disputed (final)",
    ),
  *check(machine) {
    const nameOf = (state: number): string => code(machine.states[state]!.name);
    for (const [later, earlier] of rivalTransitions(machine)) {
      const inherited = earlier.source === later.source ? "" : ` (inherited from ${nameOf(earlier.source)})`;
      const outcomes =
        later.target === earlier.target
          ? `leads to ${nameOf(later.target)} twice${inherited}, with different emissions`
          : `leads to both ${nameOf(later.target)} and ${nameOf(earlier.target)}${inherited}`;
      yield {
        subject: { range: later.eventRange, ref: transitionRef(machine, later) },
        message: `In ${nameOf(later.source)}, ${code(later.event)} ${outcomes}.`,
        hint: "After a colon, say when each is taken. One of them may say `otherwise`.",
      };
    }
    for (const exit of findDisabledExits(machine.graph)) {
      const transition = machine.transitions[exit]!;
      yield {
        subject: { range: transition.eventRange, ref: transitionRef(machine, transition) },
        message: `In ${nameOf(transition.source)}, the \`otherwise\` exit to ${nameOf(transition.target)} is never taken: another exit on ${code(transition.event)} has no condition.`,
        hint: "After a colon, say when the other exit is taken, or delete this one.",
      };
    }
  },
});
