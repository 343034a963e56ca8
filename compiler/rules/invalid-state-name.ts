import type { Machine } from "../document.ts";
import { forbiddenInStateName, LONGEST_STATE_NAME } from "../names.ts";
import { nearestName } from "../nearest-name.ts";
import { loanWith } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code, count, didYouMean } from "../wording.ts";

const MARKER_SYNONYMS = {
  "(initial)": /\b(?:initial|start|default)\b/i,
  "(final)": /\b(?:final|end|terminal)\b/i,
};

/** The marker that `text` was meant as, if it names exactly one. */
function findMarker(text: string): string | undefined {
  const words = text.replaceAll("_", " ");
  const markers = Object.entries(MARKER_SYNONYMS).filter(([, pattern]) => pattern.test(words));
  return markers.length > 1
    ? undefined
    : (markers[0]?.[0] ?? nearestName(text, Object.keys(MARKER_SYNONYMS)));
}

/** Removes backticks, a `State:` label and a trailing colon; `undefined` if the name is still invalid. */
function correctName(name: string): string | undefined {
  const corrected = name
    .replace(/^state: |`|:$/gi, "")
    .replace(/: (initial|final)$/i, (_match, marker: string) => ` (${marker.toLowerCase()})`);
  const bareName = corrected.replace(/ \((?:initial|final)\)$/, "");
  return bareName === "" || forbiddenInStateName(bareName) ? undefined : corrected;
}

export const invalidStateName = defineRule<Machine>({
  code: "invalid-state-name",
  severity: "error",
  summary: "A State's name is empty or too long, holds a forbidden character, or has an unknown marker.",
  explanation:
    "References and Transitions give meaning to `/`, `:`, parentheses, `→` and backticks, so a name cannot hold them. After the name comes at most one marker, `(initial)` or `(final)`.",
  example: () => loanWith("### Requested (inital)"),
  *check({ states }) {
    for (let index = 0; index < states.length; index++) {
      const state = states[index]!;
      const { name, unknownMarker } = state;
      const forbidden = forbiddenInStateName(name);
      if (name === "") {
        yield {
          subject: state,
          message: "This heading does not begin with a name.",
          hint: "Write the State's name first, then its marker if it has one.",
        };
      } else if (name.length > LONGEST_STATE_NAME) {
        yield {
          subject: state,
          message: `A State's name has at most ${count(LONGEST_STATE_NAME, "character")}.`,
          hint: "Move the rest to the next line.",
        };
      } else if (forbidden) {
        yield {
          subject: state,
          message: `A State's name cannot hold ${code(forbidden)}.`,
          hint: "Rename it, and put the details in the prose below.",
          suggestion: correctName(name),
        };
      } else if (unknownMarker) {
        const suggestion = findMarker(unknownMarker.text);
        // Emphasis that closes after the marker opens in the name, so the fix has to replace both.
        const isEmphasized = suggestion !== undefined && /[*_]$/.test(unknownMarker.text);
        const heading = `${name.replace(/^[*_]{1,3}| ?[*_]{1,3}$/g, "")} ${suggestion ?? ""}`;
        const range = { ...state.range, endColumn: unknownMarker.range.endColumn };
        yield {
          subject: { range: unknownMarker.range, ref: state.ref },
          message: `${code(unknownMarker.text)} is not a marker.`,
          hint: didYouMean(
            suggestion,
            "A heading ends with at most one of `(initial)` and `(final)`, and has no other parentheses.",
          ),
          ...(isEmphasized
            ? { fix: { title: `Change to ${heading}`, edits: [{ range, text: heading }] } }
            : { suggestion }),
        };
      }
    }
  },
});
