import type { ModelDiff } from "../compiler/diff/diff-models.ts";
import type { Model } from "../compiler/model.ts";
import { splitEvent, stateKey } from "../compiler/names.ts";
import { footprintOf } from "../compiler/overlap.ts";
import { referenceKey } from "../compiler/references.ts";
import { NO_MARKS, type Change, type EventChange, type Marks } from "./diagram.ts";

/** A Model, and what is to be shown on it. */
export interface Scene {
  readonly model: Model;
  /** The references that warnings, and open Drifts, are about. */
  readonly warnings: readonly string[];
  readonly drifts: readonly string[];
  /** For a Proposal: the Model that it changes. */
  readonly proposed?: { readonly before: Model; readonly diff: ModelDiff };
}

export interface Annotations {
  /** A Feature, Machine or Actor also counts what is inside it. */
  marksOn(ref: string): Marks;
  changeOf(ref: string): Change | null;
  /** The change to the Transitions of `ref` that lead to the State `targetName`. */
  getTransitionChange(ref: string, targetName: string): Change | null;
  /** Those of `events` whose declaration is renamed or changed. */
  listEventChanges(events: readonly string[]): EventChange[];
}

export function annotationsOf({ model, warnings, drifts, proposed }: Scene): Annotations {
  const keysOf = (ref: string): string[] => {
    const { self, within } = footprintOf(model, ref);
    const owner = /^[^/.]*/.exec(self)![0];
    const feature = model.machines.get(owner)?.role.feature;
    return within.filter((key) => key === self || key === owner || key === feature);
  };
  const marks = new Map<string, Marks>();
  for (const [kind, refs] of [
    ["warnings", warnings],
    ["drifts", drifts],
  ] as const) {
    for (const key of refs.flatMap(keysOf)) {
      const old = marks.get(key) ?? NO_MARKS;
      marks.set(key, { ...old, [kind]: old[kind] + 1 });
    }
  }
  const changes = new Map<string, Change>();
  const elements = (proposed?.diff.changes ?? []).filter(
    ({ kind }) => kind !== "section" && kind !== "area" && kind !== "fragment" && kind !== "system",
  );
  for (const { ref, path } of elements)
    for (const key of [...keysOf(ref).slice(1), path.split("/")[1]!]) changes.set(key, "changed");
  for (const { ref, change } of elements)
    changes.set(referenceKey(ref), change === "renamed" ? "changed" : change);
  const elementsByKey = new Map(elements.map((element) => [referenceKey(element.ref), element]));
  return {
    getTransitionChange: (ref, targetName) =>
      elementsByKey
        .get(referenceKey(ref))
        ?.targets?.find(({ target }) => stateKey(target) === stateKey(targetName))?.change ?? null,
    listEventChanges: (events) =>
      events.flatMap((event) => {
        const { change, from } = elementsByKey.get(event) ?? {};
        return change === "changed" || change === "renamed"
          ? { event, change: "changed", oldName: from === undefined ? null : splitEvent(from)[1] }
          : [];
      }),
    marksOn: (ref) => marks.get(referenceKey(ref)) ?? NO_MARKS,
    changeOf: (ref) => changes.get(referenceKey(ref)) ?? null,
  };
}
