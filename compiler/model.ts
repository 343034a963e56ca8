import type { Actor, Document, Machine, Page, RequirementFile } from "./document.ts";
import type { Outline } from "./outline.ts";
import type { FragmentRole, Role } from "./role.ts";

/** One file as the linker sees it. Its document is asked for only when an answer needs prose or a range. */
export interface Source<R extends Role = Role, D extends Document = Document> {
  readonly path: string;
  readonly role: R;
  readonly outline: Outline;
  document(): D;
}

type Identified = Extract<Role, { kind: "feature" | "actor" | "area" }>;
export type MachineSource = Source<Extract<Role, { kind: "machine" }>, Machine>;
export type ActorSource = Source<Identified, Actor>;
export type FragmentSource = Source<FragmentRole, RequirementFile>;

export interface Feature {
  readonly id: string;
  /** Where `feature.md` is, or should be. */
  readonly path: string;
  readonly source: Source<Role, Page> | undefined;
  readonly machines: readonly MachineSource[];
}

export interface Area {
  readonly id: string;
  /** Where `area.md` is, or should be. */
  readonly path: string;
  readonly source: Source<Role, RequirementFile> | undefined;
  readonly fragments: readonly FragmentSource[];
}

export interface DeclaredEvent {
  readonly ref: string;
  readonly owner: MachineSource | ActorSource;
  readonly index: number;
  /** Its own, counted from 0. */
  readonly number: number;
  /** Only `emits` clauses emit it. */
  readonly isBound: boolean;
  /** Some Transition is on it. */
  readonly isReceived: boolean;
}

export interface Wiring {
  readonly source: MachineSource;
  readonly declares: readonly DeclaredEvent[];
  /** Nothing for an Event that nobody declares. */
  readonly uses: readonly (DeclaredEvent | undefined)[];
}

/** All files, linked by ID. Every list and map is in path order. */
export interface Model {
  readonly sources: readonly Source[];
  readonly system: Source<Role, Page> | undefined;
  readonly features: ReadonlyMap<string, Feature>;
  readonly machines: ReadonlyMap<string, MachineSource>;
  readonly actors: ReadonlyMap<string, ActorSource>;
  readonly areas: ReadonlyMap<string, Area>;
  readonly events: ReadonlyMap<string, DeclaredEvent>;
  /** For each Machine, the Events that it declares and those that it uses. */
  readonly wiring: readonly Wiring[];
  /** Files left out because an earlier one has their ID. */
  readonly duplicates: readonly { readonly id: string; readonly path: string; readonly firstPath: string }[];
  /** Whether a mistake that is reported elsewhere could be why something with this ID is not found. */
  isInDoubt(id: string): boolean;
}

export const ownerOf = (model: Model, id: string): MachineSource | ActorSource | undefined =>
  model.machines.get(id) ?? model.actors.get(id);

const receivers = new WeakMap<Model, MachineSource[][]>();

/** The Machines that have a Transition on an Event. */
export function receiversOf(model: Model, { number }: DeclaredEvent): readonly MachineSource[] {
  if (!receivers.has(model)) {
    const byNumber: MachineSource[][] = [];
    for (const { source, uses } of model.wiring)
      for (const event of uses) if (event) (byNumber[event.number] ??= []).push(source);
    receivers.set(model, byNumber);
  }
  return receivers.get(model)![number] ?? [];
}
