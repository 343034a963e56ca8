import { transitionRef } from "../document.ts";
import type { Model } from "../model.ts";
import { splitReference } from "../references.ts";
import { resolve } from "../resolve.ts";
import type { ElementChange } from "./diff-models.ts";

/** A place where the code has to be looked at because of a change. */
export interface ScopeEntry {
  readonly ref: string;
  /** `removed`: something in it was. */
  readonly reason: "changed" | "removed" | "lead into a change" | "named by a rule";
}

export function scopeOf(changes: readonly ElementChange[], after: Model): ScopeEntry[] {
  const scope = new Map<string, ScopeEntry["reason"]>();
  const add = (ref: string, reason: ScopeEntry["reason"]): void =>
    void scope.set(ref, scope.get(ref) ?? reason);
  const relevant = changes.filter(
    ({ kind, isRuleOnly }) => !isRuleOnly && !["system", "area", "fragment"].includes(kind),
  );

  for (const { ref, change } of relevant) if (change !== "removed") add(ref, "changed");
  for (const { container } of outermostRemoved(relevant)) if (container !== null) add(container, "removed");

  const states = relevant
    .filter(({ kind, change }) => kind === "state" && change !== "removed")
    .map(({ ref }) => ref);
  for (const [id, refs] of Map.groupBy(states, (ref) => splitReference(ref).id!)) {
    const machine = after.machines.get(id)?.document();
    const changed = new Set(refs);
    for (const transition of machine?.transitions ?? []) {
      if (changed.has(machine!.states[transition.target]?.ref ?? ""))
        add(transitionRef(machine!, transition), "lead into a change");
    }
  }
  for (const ref of changes.flatMap(({ ruleStates = [] }) => ruleStates)) {
    const state = resolve(after, ref);
    if (state.kind !== "unresolved") add(state.ref, "named by a rule");
  }
  return [...scope].map(([ref, reason]) => ({ ref, reason }));
}

/** The elements whose code has to go. A Requirement that is dropped leaves nothing to remove. */
export const outermostRemoved = (changes: readonly ElementChange[]): ElementChange[] =>
  changes.filter(
    ({ change, isImplied, kind }) =>
      change === "removed" && !isImplied && !["system", "area", "section"].includes(kind),
  );
