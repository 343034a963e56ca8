import { carry } from "../compiler/references.ts";
import { annotationsOf, type Scene } from "./annotations.ts";
import type { Diagram, DiagramNode } from "./diagram.ts";
import { flowParts } from "./flow-diagram.ts";
import { machineParts, withRemoved, type Parts } from "./machine-diagram.ts";

function withOldNames({ nodes, edges }: Parts, { proposed }: Scene): Parts {
  const oldNames = new Map(
    proposed?.diff.changes.map(({ ref, from }) => [ref, from?.replace(/^[^/]*\//, "")]),
  );
  const named = (node: DiagramNode): DiagramNode => {
    const old = node.ref === null ? undefined : oldNames.get(node.ref);
    return old === undefined
      ? node
      : { ...node, detail: `${node.kind === "state" ? "" : `${node.id}, `}was ${old}` };
  };
  return { nodes: nodes.map(named), edges };
}

/** The diagram of a Feature or a Machine that the scene has, before or after; or, for null, of the System. */
export function buildDiagram(scene: Scene, ref: string | null): Diagram {
  const { model, proposed } = scene;
  const notes = annotationsOf(scene);
  const renames = proposed?.diff.renames ?? new Map<string, string>();
  const system = { ref: null, title: model.system?.outline.title ?? "System" };
  const step = (id: string) => ({
    ref: id,
    title: (model.features.get(id) ?? proposed?.before.features.get(id))?.source?.outline.title ?? id,
  });

  const now = ref === null ? undefined : model.machines.get(ref);
  const before = [...(proposed?.before.machines.values() ?? [])].find(
    ({ role }) => carry(role.id, renames) === ref,
  );
  const machine = now ?? before;
  if (machine) {
    const trail = [
      system,
      step(machine.role.feature),
      { ref, title: machine.outline.title || machine.role.id },
    ];
    return {
      level: "machine",
      ref,
      trail,
      ...withOldNames(machineParts(now?.document(), before?.document(), renames, notes), scene),
    };
  }
  const parts = flowParts(model, ref, new Map(), notes);
  const shown = proposed ? withRemoved(parts, flowParts(proposed.before, ref, renames, notes)) : parts;
  return {
    level: ref === null ? "system" : "feature",
    ref,
    trail: ref === null ? [system] : [system, step(ref)],
    ...withOldNames(shown, scene),
  };
}
