import type { RESULTS } from "./words.ts";

/** `unassessed` also stands for an assessment of a text, an element or an objective that has changed since. */
export type CriterionState = (typeof RESULTS)[number] | "unassessed" | "evidence_changed" | "forked";

export type Outcome = "verified" | "pending" | "not_achieved";

export function outcomeOf(
  criteria: readonly { readonly optional: boolean; readonly state: CriterionState }[],
): Outcome {
  const required = criteria.filter(({ optional }) => !optional);
  if (required.some(({ state }) => state === "not_met")) return "not_achieved";
  return required.length > 0 && required.every(({ state }) => state === "met") ? "verified" : "pending";
}
