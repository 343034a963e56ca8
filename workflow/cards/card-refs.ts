import type { Model } from "../../compiler/model.ts";
import { resolveReference, type Referent } from "../../compiler/resolve-reference.ts";
import type { Unresolved } from "../../compiler/resolve.ts";
import { refuseUnresolved } from "../find-element.ts";

/** A technology list that later versions of the original Trama keep. Cards may refer to it and to its keys. */
export const SPECS_FILE = "specs.yaml";

/** What a card's reference is resolved in. */
export interface World {
  readonly model: Model;
  hasSpecs(): boolean;
}

export type CardReferent = Referent | { readonly kind: "specs"; readonly ref: string };

export function resolveCardRef(world: World, ref: string): CardReferent | Unresolved {
  const found = resolveReference(world.model, ref);
  return found.kind === "unresolved" && /^specs(#.+)?$/.test(ref) && world.hasSpecs()
    ? { kind: "specs", ref }
    : found;
}

export const isModelElement = ({ kind }: CardReferent): boolean =>
  kind !== "area" && kind !== "section" && kind !== "specs";

/** What the references name, each once, in the first of these worlds that has it. */
export function findCardRefs(worlds: readonly World[], refs: readonly string[]): CardReferent[] {
  const found = refs.map((ref) => {
    const results = worlds.map((world) => resolveCardRef(world, ref));
    return (
      results.find((result) => result.kind !== "unresolved") ?? refuseUnresolved(results[0] as Unresolved)
    );
  });
  return [...new Map(found.map((referent) => [referent.ref, referent])).values()];
}
