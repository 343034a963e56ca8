import { CompletionItemKind as Kind } from "vscode-languageserver";
import { ownExits } from "../../compiler/analysis/graph.ts";
import { ownerOf, type Model } from "../../compiler/model.ts";
import { stateNames } from "../../compiler/outline.ts";
import { requirementSections } from "../../compiler/requirement-sections.ts";
import { resolve } from "../../compiler/resolve.ts";
import type { Choice } from "./cursor.ts";
import { describeEvent } from "./transition-offers.ts";

/** The references that go on from what has been typed, one step at a time: an ID, then its States or Events, then a State's Transitions. */
export function* referenceChoices(model: Model, typed: string, withRequirements: boolean): Iterable<Choice> {
  if (withRequirements && typed.startsWith("requirements/")) {
    for (const id of model.areas.keys()) yield { label: `requirements/${id}`, kind: Kind.Folder };
    for (const { ref } of requirementSections(model)) yield { label: ref, kind: Kind.Property };
    return;
  }
  const [, id = "", separator, state] = /^([^/.]*)([/.])?(?:([^/]*)\/)?/.exec(typed)!;
  if (separator === undefined) {
    for (const label of model.features.keys()) yield { label, kind: Kind.Folder, detail: "Feature" };
    for (const label of model.machines.keys()) yield { label, kind: Kind.Class, detail: "Machine" };
    for (const label of model.actors.keys()) yield { label, kind: Kind.Module, detail: "Actor" };
    if (withRequirements) yield { label: "requirements/", kind: Kind.Folder, leadsOn: true };
  } else if (separator === ".") {
    for (const [name] of ownerOf(model, id)?.outline.events ?? [])
      yield {
        label: `${id}.${name}`,
        kind: Kind.Event,
        describe: describeEvent(model.events.get(`${id}.${name}`)!),
      };
  } else if (state === undefined) {
    const machine = model.machines.get(id);
    for (const name of machine ? stateNames(machine.outline) : [])
      yield { label: `${id}/${name}`, kind: Kind.EnumMember };
  } else {
    const element = resolve(model, `${id}/${state}`);
    if (element.kind !== "state") return;
    const { graph, transitions } = element.owner.document();
    for (const event of new Set(ownExits(graph, element.state).map((exit) => transitions[exit]!.event)))
      yield { label: `${element.ref}/${event}`, kind: Kind.Operator };
  }
}

/** For a rule: a Machine, then its States. */
export const stateChoices = (model: Model, typed: string): Iterable<Choice> =>
  typed.includes("/")
    ? referenceChoices(model, `${typed.split("/")[0]!}/`, false)
    : [...model.machines.keys()].map((label) => ({
        label,
        kind: Kind.Class,
        text: `${label}/`,
        leadsOn: true,
      }));
