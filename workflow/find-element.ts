import type { Model } from "../compiler/model.ts";
import { nearestName } from "../compiler/nearest-name.ts";
import { stateNames } from "../compiler/outline.ts";
import { listKnown, resolve, type Element, type Unresolved } from "../compiler/resolve.ts";
import { code, codeList, didYouMean } from "../compiler/wording.ts";
import { refuse } from "./refusal.ts";

type Kind = Element["kind"];

const NOUNS: Record<Kind, string> = {
  feature: "a Feature",
  machine: "a Machine",
  actor: "an Actor",
  state: "a State",
  transition: "a Transition",
  event: "an Event",
};

export function refuseUnresolved(fault: Unresolved): never {
  const nearest = nearestName(fault.name, fault.known());
  const advice = fault.isInDoubt
    ? "An error in the Model may hide it: run `trama validate`."
    : listKnown(fault);
  return refuse(
    `unknown-${fault.missing}`,
    fault.message,
    didYouMean(nearest && fault.with(nearest), advice),
  );
}

export function findElement(model: Model, ref: string): Element {
  const element = resolve(model, ref);
  return element.kind === "unresolved" ? refuseUnresolved(element) : element;
}

/** The element that a reference names, which has to be of this kind. */
export function findOfKind<K extends "feature" | "machine" | "state" | "event">(
  model: Model,
  kind: K,
  ref: string,
): Extract<Element, { kind: K }> {
  const element = resolve(model, ref);
  if (element.kind === kind) return element as Extract<Element, { kind: K }>;
  if (element.kind === "unresolved" && (element.missing !== "element" || element.isInDoubt))
    refuseUnresolved(element);

  const known = refsOfKind(model, kind);
  const sameName = known.filter((other) => other.toLowerCase().split(/[/.]/).at(-1) === ref.toLowerCase());
  const nearest = sameName.length > 0 ? sameName : [nearestName(ref, known) ?? []].flat();
  const message =
    element.kind === "unresolved"
      ? `There is no ${NOUNS[kind].split(" ")[1]!} named ${code(ref)}.`
      : `${code(ref)} is ${NOUNS[element.kind]}, not ${NOUNS[kind]}.`;
  const choices = known.length > 0 ? `Choose from ${codeList(known, "or")}.` : "There are none yet.";
  return refuse(
    `unknown-${kind}`,
    message,
    nearest.length > 0 ? `Did you mean ${codeList(nearest, "or")}?` : choices,
  );
}

function refsOfKind({ features, machines, events }: Model, kind: Kind): string[] {
  if (kind !== "state")
    return [...(kind === "feature" ? features : kind === "machine" ? machines : events).keys()];
  return [...machines].flatMap(([id, { outline }]) => stateNames(outline).map((name) => `${id}/${name}`));
}
