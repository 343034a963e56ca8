import { transitionRef } from "./document.ts";
import type { Model } from "./model.ts";
import { fold } from "./names.ts";
import { proseOf, requirementSections } from "./requirement-sections.ts";

export interface Hit {
  readonly ref: string;
  readonly kind:
    "system" | "feature" | "actor" | "machine" | "state" | "transition" | "event" | "area" | "requirement";
  /** The part of its prose that matches, or else its beginning or its name. */
  readonly text: string;
}

type Visit = (kind: Hit["kind"], ref: string, name: string, prose: string) => void;

const SNIPPET_WIDTH = 160;
const SNIPPET_LEAD = 50;

/** The elements whose name and prose together hold every word; an exact name comes first, then those that match by name alone. */
export function search(model: Model, query: string): Hit[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  // Every reference holds its Machine's ID, so they are searched only for a word that looks like one.
  const hasReference = /\w[./]\S/.test(query);
  const exact: Hit[] = [];
  const phrase = words.join(" ");
  const byName: Hit[] = [];
  const byProse: Hit[] = [];
  visitTexts(model, (kind, ref, name, prose) => {
    const foldedName = fold(hasReference ? `${name} ${ref}` : name);
    const missing = words.filter((word) => !foldedName.includes(word));
    const foldedProse = missing.length > 0 ? fold(prose) : "";
    if (!missing.every((word) => foldedProse.includes(word))) return;
    const text = snippet(prose, foldedProse.indexOf(missing[0] ?? "")) || name || ref;
    const isExact = missing.length === 0 && (foldedName === phrase || fold(ref) === phrase);
    (isExact ? exact : missing.length === 0 ? byName : byProse).push({ ref, kind, text });
  });
  return [...exact, ...byName, ...byProse];
}

/** Folding changes few lengths, so an offset in the folded prose is near enough to cut around. */
function snippet(prose: string, around: number): string {
  const start = around > SNIPPET_LEAD ? around - SNIPPET_LEAD : 0;
  const end = start + SNIPPET_WIDTH;
  let text = prose
    .slice(start, end)
    .replace(/\s+/g, " ")
    .replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  if (start > 0) text = `…${text.replace(/^\S{0,20} /, "")}`;
  return end < prose.length ? `${text.replace(/ \S{0,20}$/, "")}…` : text;
}

function visitTexts(model: Model, visit: Visit): void {
  const system = model.system?.document();
  if (system) visit("system", "system", system.title?.text ?? "", system.description);
  for (const { id, source } of model.features.values()) {
    visit("feature", id, `${source?.outline.title ?? ""} (${id})`, source?.document().description ?? "");
  }
  for (const source of [...model.actors.values(), ...model.machines.values()]) {
    const owner = source.document();
    visit(owner.kind, owner.id, `${source.outline.title} (${owner.id})`, owner.description);
    for (const { ref, name, description } of owner.events) visit("event", ref, name, description);
    if (owner.kind !== "machine") continue;
    for (const { ref, name, description } of owner.states) visit("state", ref, name, description);
    for (const transition of owner.transitions) {
      visit("transition", transitionRef(owner, transition), "", transition.prose);
    }
  }
  for (const { id, source } of model.areas.values()) {
    const area = source?.document();
    visit(
      "area",
      `requirements/${id}`,
      `${area?.title?.text ?? ""} (${id})`,
      `${area?.purpose ?? ""} ${area?.description ?? ""}`.trim(),
    );
  }
  for (const section of requirementSections(model)) visit("requirement", section.ref, "", proseOf(section));
}
