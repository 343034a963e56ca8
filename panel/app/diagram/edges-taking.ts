import { nodesById, type Diagram } from "../../../diagram-sprotty/diagram.ts";

/** The IDs of the arrows of some Transitions, each given as its reference and its target's name. */
export function edgesTaking(
  diagram: Diagram,
  transitions: readonly (readonly [ref: string, target: string])[],
): string[] {
  const nodes = nodesById(diagram);
  const wanted = new Set(transitions.map((pair) => pair.join("\n")));
  return diagram.edges
    .filter(({ ref, target }) => wanted.has(`${ref ?? ""}\n${nodes.get(target)!.label}`))
    .map(({ id }) => id);
}
