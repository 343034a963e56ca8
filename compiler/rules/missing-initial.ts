import { NONE } from "../analysis/graph.ts";
import type { Machine, State } from "../document.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

/** The first of each set of siblings in which none has a marker that could mean initial. */
function unmarkedSiblings(states: readonly State[]): Iterable<State> {
  const firsts = new Map<number, State>();
  for (let index = 0; index < states.length; index++) {
    const state = states[index]!;
    if (state.parent === index - 1) firsts.set(state.parent, state);
    if (state.initial || state.unknownMarker) firsts.delete(state.parent);
  }
  return firsts.values();
}

export const missingInitial = defineRule<Machine>({
  code: "missing-initial",
  severity: "error",
  summary: "No State in a set of siblings is marked `(initial)`.",
  explanation:
    "The Machine starts in its initial top-level State, and entering a parent enters its initial sub-State.",
  example: () => loanWith("### Requested", "### Out"),
  *check({ id, states, remarks }) {
    // A heading that was misread may be the one that holds the marker.
    if (remarks.some(({ kind }) => kind === "skipped-level")) return;
    for (const first of unmarkedSiblings(states)) {
      const parent = first.parent === NONE ? undefined : states[first.parent];
      if (parent?.final) continue;
      yield {
        subject: first,
        message: parent
          ? `No sub-State of ${code(parent.name)} is initial.`
          : `No top-level State of ${code(id)} is initial.`,
        hint: `Write \`(initial)\` after the one that ${parent ? "is entered first" : "the Machine starts in"}.`,
      };
    }
  },
});
