import { stateKey } from "./names.ts";
import type { Model } from "./model.ts";
import { joinReference, splitReference } from "./references.ts";
import { containersOf, resolve } from "./resolve.ts";

/** What a reference stands for, and everything that contains it, as keys. */
export interface Footprint {
  readonly self: string;
  /** Includes `self`. */
  readonly within: readonly string[];
}

const footprints = new WeakMap<Model, Map<string, Footprint>>();

/** A reference to something that is gone still lies within whatever is left of its containers. */
export function footprintOf(model: Model, ref: string): Footprint {
  const known = footprints.get(model) ?? footprints.set(model, new Map()).get(model)!;
  return known.get(ref) ?? known.set(ref, trace(model, ref)).get(ref)!;
}

function trace(model: Model, ref: string): Footprint {
  if (/^specs(#|$)/.test(ref)) return { self: ref, within: [ref, "specs"] };
  const { area, id, state, event } = splitReference(ref);
  const areas = area === undefined ? [] : [joinReference({ area })];
  if (area !== undefined && (id === "General" || (id ?? event) === undefined)) {
    const self = joinReference({ area, id });
    return { self, within: [self, ...areas] };
  }

  // A section stands for its element, and a Transition also lies within its Event.
  const self = joinReference({ id, state: state && stateKey(state), event });
  const holders = state === undefined ? [id ?? event!.split(".")[0]!] : [`${id!}/${state}`, id!];
  const containers = holders.flatMap((holder) => {
    const element = resolve(model, holder);
    return element.kind === "unresolved" ? [holder] : containersOf(element);
  });
  return {
    self,
    within: [...new Set([self, ...containers.map(stateKey), ...(event ? [event] : []), ...areas])],
  };
}

export const contains = (outer: Footprint, inner: Footprint): boolean => inner.within.includes(outer.self);

/** Finds the items whose references overlap given ones: one equals or contains the other. */
export class OverlapIndex<Item> {
  private readonly model: () => Model;

  private readonly bySelf = new Map<string, Item[]>();
  private readonly byContainer = new Map<string, Item[]>();

  constructor(model: () => Model) {
    this.model = model;
  }

  add(item: Item, refs: readonly string[]): void {
    const put = (index: Map<string, Item[]>, key: string): number =>
      (index.get(key) ?? index.set(key, []).get(key)!).push(item);
    for (const { self, within } of refs.map((ref) => footprintOf(this.model(), ref))) {
      put(this.bySelf, self);
      for (const key of within) put(this.byContainer, key);
    }
  }

  /** The items whose references contain this one. */
  containing(ref: string): Item[] {
    return this.isFar(ref)
      ? []
      : footprintOf(this.model(), ref).within.flatMap((key) => this.bySelf.get(key) ?? []);
  }

  /** Stops at `limit` items, so that the cost does not grow with the number that overlap. */
  overlapping(refs: readonly string[], limit = Infinity): Item[] {
    const items = new Set<Item>();
    for (const ref of refs) {
      if (this.isFar(ref)) continue;
      const { self, within } = footprintOf(this.model(), ref);
      for (const group of [...within.map((key) => this.bySelf.get(key)), this.byContainer.get(self)])
        for (const item of group ?? []) if (items.add(item).size >= limit) return [...items];
    }
    return [...items];
  }

  /** Most references are to a State of a Machine that no item is near, and tracing one means unpacking its Machine. */
  private isFar(ref: string): boolean {
    if (this.bySelf.size === 0) return true;
    const id = /^([a-z0-9-]+)\/[^/]*$/.exec(ref)?.[1];
    const machine = id === undefined ? undefined : this.model().machines.get(id);
    return (
      machine !== undefined &&
      !this.byContainer.has(machine.role.id) &&
      !this.bySelf.has(machine.role.feature)
    );
  }
}
