import { transitionRef, type Machine } from "../compiler/document.ts";
import { carry, referenceKey, type Renames } from "../compiler/references.ts";
import type { Annotations } from "./annotations.ts";
import { edgeOf, nodeOf, startOf, type Diagram, type DiagramEdge, type DiagramNode } from "./diagram.ts";

export type Parts = Pick<Diagram, "nodes" | "edges">;

function partsOf(machine: Machine, renames: Renames, notes: Annotations): Parts {
  const ids = machine.states.map(({ ref }) => referenceKey(carry(ref, renames)));
  const nodes: DiagramNode[] = [];
  const edges = new Map<string, DiagramEdge>();
  machine.states.forEach(({ ref, name, initial, final, parent: index, namesake, range }, at) => {
    const [id, parent] = [ids[at]!, ids[index] ?? null];
    if (namesake >= 0) return;
    if (initial) {
      nodes.push(nodeOf({ id: startOf(id), kind: "start", parent }));
      edges.set(startOf(id), edgeOf({ id: `to ${id}`, source: startOf(id), target: id }));
    }
    const state = { label: name, isInitial: initial, isFinal: final, line: range.line };
    nodes.push(
      nodeOf({
        id,
        kind: "state",
        ref,
        parent,
        ...state,
        change: notes.changeOf(id),
        marks: notes.marksOn(id),
      }),
    );
  });
  for (const transition of machine.transitions) {
    const [source, target] = [ids[transition.source]!, ids[transition.target]];
    if (target === undefined) continue;
    const ref = carry(transitionRef(machine, transition), renames);
    const event = carry(transition.event, renames);
    const id = `${referenceKey(ref)} → ${target}`;
    // Transitions that differ only in their conditions are one arrow.
    const prose = [edges.get(id)?.prose, transition.prose.replace(/\s+/g, " ")].filter(Boolean).join("\n");
    const own = notes.marksOn(ref);
    const marks = { ...own, drifts: own.drifts + notes.marksOn(event).drifts };
    const eventChanges = notes.listEventChanges([event]);
    edges.set(
      id,
      edgeOf({
        id,
        ref,
        source,
        target,
        events: [event],
        prose,
        marks,
        eventChanges,
        change:
          notes.getTransitionChange(ref, transition.targetName) ??
          (eventChanges.length > 0 ? "changed" : null),
        line: edges.get(id)?.line ?? transition.eventRange.line,
      }),
    );
  }
  return { nodes, edges: [...edges.values()] };
}

/** Marks the Events that an arrow gains and loses. The lost ones stay on it. */
function markEventDifferences(edge: DiagramEdge, oldEdge: DiagramEdge): DiagramEdge {
  const [events, oldEvents] = [new Set(edge.events), new Set(oldEdge.events)];
  const [added, removed] = [events.difference(oldEvents), oldEvents.difference(events)];
  if (added.size + removed.size === 0) return edge;
  return {
    ...edge,
    change: "changed",
    events: [...events, ...removed],
    eventChanges: [
      ...edge.eventChanges.filter(({ event }) => !added.has(event)),
      ...[...added].map((event) => ({ event, change: "added" as const, oldName: null })),
      ...[...removed].map((event) => ({ event, change: "removed" as const, oldName: null })),
    ],
  };
}

/** What a Proposal keeps and adds, together with what it removes. */
export function withRemoved(now: Parts, before: Parts): Parts {
  const [nodes, edges] = [now.nodes, now.edges].map((parts) => new Set(parts.map(({ id }) => id))) as [
    Set<string>,
    Set<string>,
  ];
  const oldEdges = new Map(before.edges.map((edge) => [edge.id, edge]));
  const removed = { change: "removed", line: null } as const;
  // An arrow that has a new target is the old one removed and a new one added.
  const kept = now.edges.map((edge) => {
    const oldEdge = oldEdges.get(edge.id);
    if (oldEdge) return markEventDifferences(edge, oldEdge);
    return edge.events.length > 0 ? { ...edge, change: "added" as const } : edge;
  });
  return {
    nodes: [
      ...now.nodes,
      ...before.nodes.flatMap((node) =>
        nodes.has(node.id) || node.kind === "start" ? [] : { ...node, ...removed, isInitial: false },
      ),
    ],
    edges: [
      ...kept,
      ...before.edges.flatMap((edge) =>
        edges.has(edge.id) || edge.events.length === 0 ? [] : { ...edge, ...removed },
      ),
    ],
  };
}

/** Either version may be missing, when a Proposal adds or removes the Machine. */
export function machineParts(
  now: Machine | undefined,
  before: Machine | undefined,
  renames: Renames,
  notes: Annotations,
): Parts {
  const parts = now ? partsOf(now, new Map(), notes) : { nodes: [], edges: [] };
  return before && before !== now ? withRemoved(parts, partsOf(before, renames, notes)) : parts;
}
