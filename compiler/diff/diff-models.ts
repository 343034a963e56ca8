import type { Document } from "../document.ts";
import type { Model } from "../model.ts";
import { stateKey } from "../names.ts";
import { carry, referenceKey, splitReference, type Renames } from "../references.ts";
import { factsOf, type Fact, type FactKind } from "./element-facts.ts";
import { inferRenames } from "./infer-renames.ts";
import { isSameProse } from "./normalize-prose.ts";
import { subtractRules } from "./rule-facts.ts";

/** A change to the Transitions that have one State, one Event and one target. */
export interface TargetChange {
  readonly target: string;
  readonly change: "added" | "removed" | "changed";
  readonly before: string | null;
  readonly after: string | null;
}

export interface ElementChange {
  readonly ref: string;
  readonly kind: FactKind;
  readonly change: "added" | "removed" | "changed" | "renamed";
  /** The old reference of a renamed element. */
  readonly from?: string;
  /** What holds it, as that is called afterwards. */
  readonly container: string | null;
  /** What holds it was itself added or removed, which says it all. */
  readonly isImplied: boolean;
  /** Its file, below `.trama/`. */
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
  /** For a Transition reference: the targets that differ. Those that are not listed are unchanged. */
  readonly targets?: readonly TargetChange[];
  /** For a System or a Feature: the States that its new or changed `never` rules name. */
  readonly ruleStates?: readonly string[];
  /** For a System or a Feature: nothing but its `never` rules differs. */
  readonly isRuleOnly?: boolean;
}

export interface ModelDiff {
  /** What is new or different in file order, then what is gone. */
  readonly changes: readonly ElementChange[];
  readonly renames: Renames;
}

/** Files that the two Models share are not even opened. */
function documentsOnlyIn(model: Model, other: Model): Document[] {
  const shared = new Set(other.sources);
  return model.sources.filter((source) => !shared.has(source)).map((source) => source.document());
}

/** The difference in meaning: order, layout, line wrapping and spelling of arrows count for nothing. */
export function diffModels(before: Model, after: Model): ModelDiff {
  const oldDocuments = documentsOnlyIn(before, after);
  const newDocuments = documentsOnlyIn(after, before);
  const renames = inferRenames(oldDocuments, newDocuments);
  const oldFacts = factsOf(oldDocuments, renames);
  const newFacts = factsOf(newDocuments, new Map());

  const changeOf = (
    change: ElementChange["change"],
    old: Fact | undefined,
    now: Fact | undefined,
  ): ElementChange => {
    const { ref, kind, path, container } = (now ?? old)!;
    const holder = container === undefined ? null : now ? container : carry(container, renames);
    const key = referenceKey(holder ?? "");
    return {
      ref,
      kind,
      change,
      ...(change === "renamed" && { from: old!.ref }),
      container: holder,
      isImplied:
        change === "added"
          ? newFacts.has(key) && !oldFacts.has(key)
          : change === "removed" && oldFacts.has(key) && !newFacts.has(key),
      path,
      before: old?.text ?? null,
      after: now?.text ?? null,
      ...(kind === "transition" && { targets: diffTargets(old, now) }),
      ...(now?.rules && {
        ruleStates: [...new Set(subtractRules(now.rules, old?.rules).flat())],
        isRuleOnly: change === "changed" && isSameProse(old!.rules!.otherText, now.rules.otherText),
      }),
    };
  };

  const changes: ElementChange[] = [];
  for (const [key, now] of newFacts) {
    const old = oldFacts.get(key);
    if (!old) changes.push(changeOf("added", old, now));
    else if (ownName(old) !== ownName(now)) changes.push(changeOf("renamed", old, now));
    else if (!isSameFact(old, now)) changes.push(changeOf("changed", old, now));
  }
  for (const [key, old] of oldFacts)
    if (!newFacts.has(key)) changes.push(changeOf("removed", old, undefined));
  return { changes: [...changes, ...diffFragmentDescriptions(oldDocuments, newDocuments)], renames };
}

function isSameFact(old: Fact, now: Fact): boolean {
  if (old.text === now.text) return true;
  if (now.kind === "transition") return diffTargets(old, now).length === 0;
  if (!old.rules || !now.rules) return isSameProse(old.text, now.text);
  return (
    isSameProse(old.rules.otherText, now.rules.otherText) &&
    subtractRules(old.rules, now.rules).length + subtractRules(now.rules, old.rules).length === 0
  );
}

function diffTargets(old: Fact | undefined, now: Fact | undefined): TargetChange[] {
  const indexTargets = (fact: Fact | undefined) =>
    new Map([...(fact?.textByTarget ?? [])].map(([target, text]) => [stateKey(target), { target, text }]));
  const [oldTargets, newTargets] = [indexTargets(old), indexTargets(now)];
  return [...new Map([...oldTargets, ...newTargets])].flatMap(([key, { target }]) => {
    const [before, after] = [oldTargets.get(key)?.text ?? null, newTargets.get(key)?.text ?? null];
    if (before !== null && after !== null && isSameProse(before, after)) return [];
    return {
      target,
      change: before === null ? "added" : after === null ? "removed" : "changed",
      before,
      after,
    };
  });
}

/** A fragment is not an element, but its front matter's `description` decides when an agent reads it. */
function diffFragmentDescriptions(before: readonly Document[], after: readonly Document[]): ElementChange[] {
  const oldDocuments = new Map(before.map((document) => [document.path, document]));
  return after.flatMap((document) => {
    const { path, role } = document;
    const old = oldDocuments.get(path);
    if (document.kind !== "requirement" || old?.kind !== "requirement") return [];
    if (role.kind !== "fragment" || role.isWholeArea || isSameProse(old.purpose, document.purpose)) return [];
    const container = `requirements/${role.area}`;
    return {
      ref: `${container}/${role.id}`,
      kind: "fragment",
      change: "changed",
      container,
      isImplied: false,
      path,
      before: old.purpose,
      after: document.purpose,
    };
  });
}

/** Transitions and sections have no name: their references follow those of other elements. */
function ownName({ kind, ref }: Fact): string | undefined {
  if (kind === "transition" || kind === "section") return undefined;
  const { id, state, event } = splitReference(ref);
  return state ?? event?.split(".")[1] ?? id;
}
