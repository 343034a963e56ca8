import type { ActorSource, MachineSource, Model } from "../compiler/model.ts";
import { carry, type Renames } from "../compiler/references.ts";
import { count } from "../compiler/wording.ts";
import type { Annotations } from "./annotations.ts";
import { edgeOf, nodeOf, type Diagram, type DiagramNode } from "./diagram.ts";

type Owner = ActorSource | MachineSource;

const MOST_NAMED = 3;

const featureOf = ({ role }: Owner): string | undefined =>
  role.kind === "machine" ? role.feature : undefined;

/** Who sends Events to whom: the Features and Actors of the System or, given a Feature, its Machines and their neighbours. */
export function flowParts(
  model: Model,
  feature: string | null,
  renames: Renames,
  notes: Annotations,
): Pick<Diagram, "nodes" | "edges"> {
  const nodes = new Map<string, DiagramNode>();
  const add = (
    old: string,
    node: Pick<DiagramNode, "kind" | "label" | "detail"> & Partial<DiagramNode>,
  ): string => {
    const id = carry(old, renames);
    if (!nodes.has(id))
      nodes.set(id, nodeOf({ id, ref: id, change: notes.changeOf(id), marks: notes.marksOn(id), ...node }));
    return id;
  };
  const addFeature = (id: string, isOutside: boolean): string => {
    const { source, machines } = model.features.get(id)!;
    const detail =
      machines.length > MOST_NAMED
        ? count(machines.length, "Machine")
        : machines.map(({ role }) => role.id).join(", ");
    return add(id, { kind: "feature", label: source?.outline.title ?? id, detail, isOutside });
  };
  const isMember = (owner: Owner): boolean =>
    feature !== null && featureOf(owner) !== undefined && carry(featureOf(owner)!, renames) === feature;
  const addOwner = (owner: Owner): string => {
    const { role, outline } = owner;
    const label = outline.title || role.id;
    if (role.kind !== "machine") return add(role.id, { kind: "actor", label, detail: "" });
    if (feature === null) return addFeature(role.feature, false);
    return add(role.id, {
      kind: "machine",
      label,
      detail: isMember(owner) ? count(outline.stateCount, "State") : `in ${role.feature}`,
      isOutside: !isMember(owner),
    });
  };

  if (feature === null) {
    for (const actor of model.actors.values()) addOwner(actor);
    for (const id of model.features.keys()) addFeature(id, false);
  } else for (const machine of model.machines.values()) if (isMember(machine)) addOwner(machine);

  const flows = model.wiring.flatMap(({ source: receiver, uses }) =>
    uses.flatMap((event) => {
      if (!event || (feature !== null && !isMember(receiver) && !isMember(event.owner))) return [];
      const [source, target] = [addOwner(event.owner), addOwner(receiver)];
      return source === target ? [] : { source, target, event: carry(event.ref, renames) };
    }),
  );
  const edges = [...Map.groupBy(flows, ({ source, target }) => `${source} → ${target}`)].map(
    ([id, group]) => {
      const events = [...new Set(group.map(({ event }) => event))];
      const { source, target } = group[0]!;
      const eventChanges = notes.listEventChanges(events);
      return edgeOf({
        id,
        source,
        target,
        events,
        ref: events[0]!,
        eventChanges,
        change: eventChanges.length > 0 ? "changed" : null,
      });
    },
  );
  return { nodes: [...nodes.values()], edges };
}
