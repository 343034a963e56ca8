import { closedSets } from "../analysis/closed-sets.ts";
import { endOf, type Machine } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, codeList } from "../wording.ts";

export const trap = defineRule<Machine>({
  code: "trap",
  severity: "warning",
  summary: "A Machine that can end has a set of States that it can never leave.",
  explanation:
    "Each State in the set has exits, so none is a dead end, but all the exits lead back into the set. The warning stands on the set's first leaf in the file.",
  example: () =>
    loanWith(
      "### Requested (initial)",
      "- `member.BORROW` → Out",
      "- `member.RETURN` → Closed",
      "### Out",
      "- `member.RETURN` → Checking",
      "### Checking",
      "- `member.BORROW` → Out",
      "### Closed (final)",
    ),
  *check(machine) {
    const { states, graph } = machine;
    const end = endOf(machine);
    if (!end) return;
    for (const leaves of closedSets(graph)) {
      const names = leaves.map((leaf) => states[leaf]!.name);
      yield {
        subject: states[leaves[0]!]!,
        message: `${codeList(names)} ${names.length === 1 ? "leads only to itself" : "lead only to each other"}, so from there the Machine never ends.`,
        hint: `Add a Transition that leads towards a final State, such as ${code(end.name)}.`,
      };
    }
  },
});
