import { NONE, ownExits, type Graph } from "./analysis/graph.ts";
import {
  ownerOf,
  type ActorSource,
  type DeclaredEvent,
  type Feature,
  type MachineSource,
  type Model,
} from "./model.ts";
import { splitEvent, stateKey } from "./names.ts";
import { graphOf, stateNames, usesOf, type Outline } from "./outline.ts";
import { code, codeList } from "./wording.ts";

/** What a reference names. `ref` is its spelling in the Model. */
export type Element = { readonly ref: string } & (
  | { readonly kind: "feature"; readonly feature: Feature }
  | { readonly kind: "machine"; readonly owner: MachineSource }
  | { readonly kind: "actor"; readonly owner: ActorSource }
  | { readonly kind: "state"; readonly owner: MachineSource; readonly state: number }
  | {
      readonly kind: "transition";
      readonly owner: MachineSource;
      readonly state: number;
      readonly event: string;
    }
  | ({ readonly kind: "event" } & DeclaredEvent)
);

/** Why a reference names nothing. */
export interface Unresolved {
  readonly kind: "unresolved";
  readonly missing: "element" | "machine" | "owner" | "state" | "event" | "transition" | "area" | "section";
  readonly message: string;
  /** The part of the reference that was not found, and what could stand in its place. */
  readonly name: string;
  readonly known: () => readonly string[];
  /** The reference with that part replaced. */
  readonly with: (name: string) => string;
  /** A mistake that is reported elsewhere may be the cause. */
  readonly isInDoubt: boolean;
}

interface StateTable {
  readonly names: readonly string[];
  readonly graph: Graph;
  readonly uses: readonly string[];
  /** By State, filled as asked: the Events of its own Transitions. */
  readonly triggers: Set<string>[];
  readonly indexes: ReadonlyMap<string, number>;
}

const stateTables = new WeakMap<Outline, StateTable>();

function stateTable(outline: Outline): StateTable {
  if (!stateTables.has(outline)) {
    const names = stateNames(outline);
    const entries = names.map((name, index) => [stateKey(name), index] as const);
    stateTables.set(outline, {
      names,
      graph: graphOf(outline),
      uses: usesOf(outline),
      triggers: [],
      indexes: new Map(entries.reverse()),
    });
  }
  return stateTables.get(outline)!;
}

export function resolve(model: Model, written: string): Element | Unresolved {
  const ref = written.normalize().trim();
  const slash = ref.indexOf("/");
  if (slash !== -1) return resolveInMachine(model, ref.slice(0, slash).trim(), ref.slice(slash + 1));
  if (ref.includes(".")) return resolveEvent(model, ref);

  const feature = model.features.get(ref);
  const machine = model.machines.get(ref);
  const actor = model.actors.get(ref);
  if (feature) return { kind: "feature", ref, feature };
  if (machine) return { kind: "machine", ref, owner: machine };
  if (actor) return { kind: "actor", ref, owner: actor };
  const known = (): string[] => [...model.features.keys(), ...model.machines.keys(), ...model.actors.keys()];
  const message = `There is no Feature, Machine or Actor named ${code(ref)}.`;
  return unresolved("element", message, ref, known, (name) => name, model.isInDoubt(ref));
}

export function resolveEvent(model: Model, ref: string): Extract<Element, { kind: "event" }> | Unresolved {
  const event = model.events.get(ref);
  if (event) return { kind: "event", ...event };
  const [id, name] = splitEvent(ref);
  const owner = ownerOf(model, id);
  if (!owner) {
    const message = model.features.has(id)
      ? `${code(id)} is a Feature, and only Machines and Actors have Events.`
      : `There is no Machine or Actor named ${code(id)}.`;
    const known = (): string[] => [...model.actors.keys(), ...model.machines.keys()];
    return unresolved("owner", message, id, known, (other) => `${other}.${name}`, model.isInDoubt(id));
  }
  const known = (): string[] => owner.outline.events.map(([other]) => other);
  const message = `${owner.role.kind === "actor" ? "Actor" : "Machine"} ${code(id)} has no Event named ${code(name)}.`;
  return unresolved("event", message, name, known, (other) => `${id}.${other}`, hides(model, owner, name));
}

function resolveInMachine(model: Model, id: string, rest: string): Element | Unresolved {
  const owner = model.machines.get(id);
  if (!owner) {
    const known = (): string[] => [...model.machines.keys()];
    const message = `There is no Machine named ${code(id)}.`;
    return unresolved("machine", message, id, known, (other) => `${other}/${rest}`, model.isInDoubt(id));
  }
  const { names: states, graph, uses, triggers, indexes } = stateTable(owner.outline);
  const [name = "", ...tail] = rest.split("/").map((part) => part.trim().replace(/\s+/g, " "));
  const state = indexes.get(stateKey(name)) ?? NONE;
  if (state === NONE) {
    const message = `Machine ${code(id)} has no State named ${code(name)}.`;
    const replace = (other: string): string => [id, other, ...tail].join("/");
    return unresolved("state", message, name, () => states, replace, hides(model, owner, name));
  }
  const ref = `${id}/${states[state]!}`;
  if (tail.length === 0) return { kind: "state", ref, owner, state };

  const trigger = tail.join("/");
  const event = trigger.includes(".") ? trigger : `${id}.${trigger}`;
  const declared = (triggers[state] ??= new Set(
    ownExits(graph, state).map((exit) => uses[graph.triggers[exit]!]!),
  ));
  if (declared.has(event)) return { kind: "transition", ref: `${ref}/${event}`, owner, state, event };
  const message = `State ${code(ref)} declares no Transition on ${code(trigger)}.`;
  const known = (): string[] => [...declared];
  return unresolved(
    "transition",
    message,
    trigger,
    known,
    (other) => `${ref}/${other}`,
    !owner.outline.isSound,
  );
}

const hides = (model: Model, { role, outline }: MachineSource | ActorSource, name: string): boolean =>
  model.isInDoubt(role.id) || outline.unread.includes(stateKey(name));

export function unresolved(
  missing: Unresolved["missing"],
  message: string,
  name: string,
  known: Unresolved["known"],
  replace: Unresolved["with"],
  isInDoubt: boolean,
): Unresolved {
  return { kind: "unresolved", missing, message, name, known, with: replace, isInDoubt };
}

/** What to say when no known name is close. */
export function listKnown({ known }: Unresolved): string {
  const names = known();
  return names.length === 0 ? "There are none yet." : `Choose from ${codeList(names, "or")}.`;
}

/** The element's own reference, then that of everything that contains it, innermost first. */
export function containersOf(element: Element): string[] {
  if (element.kind === "feature") return [element.ref];
  const { role, outline } = element.owner;
  const refs = element.kind === "transition" || element.kind === "event" ? [element.ref] : [];
  if ("state" in element) {
    for (let at = element.state; at !== NONE; at = stateTable(outline).graph.parents[at]!)
      refs.push(`${role.id}/${stateTable(outline).names[at]!}`);
  }
  return role.kind === "machine" ? [...refs, role.id, role.feature] : [...refs, role.id];
}
