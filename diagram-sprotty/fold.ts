import { ancestry, nodesById, type Diagram, type DiagramEdge, type Marks } from "./diagram.ts";

/** Hides what is inside some parents. An arrow to or from a hidden State ends at the parent instead. */
export function fold(diagram: Diagram, folded: ReadonlySet<string>): Diagram {
  if (folded.size === 0) return diagram;
  const byId = nodesById(diagram);
  const shownAs = (id: string): string => ancestry(byId, id).findLast((at) => folded.has(at)) ?? id;
  const isHidden = ({ source, target }: DiagramEdge): boolean =>
    shownAs(source) === shownAs(target) && (shownAs(source) !== source || shownAs(target) !== target);
  // A folded parent shows the changes and the marks of what it hides.
  const hidden = Map.groupBy(
    [...diagram.nodes.filter(({ id }) => shownAs(id) !== id), ...diagram.edges.filter(isHidden)],
    (part) => shownAs("source" in part ? part.source : part.id),
  );
  const nodes = diagram.nodes
    .filter(({ id }) => shownAs(id) === id)
    .map((node) => {
      const inside = hidden.get(node.id) ?? [];
      const total = (kind: keyof Marks): number =>
        inside.reduce((sum, { marks }) => sum + marks[kind], node.marks[kind]);
      const change = node.change ?? (inside.some((part) => part.change !== null) ? "changed" : null);
      return {
        ...node,
        change,
        marks: { warnings: total("warnings"), drifts: total("drifts") },
        isFolded: folded.has(node.id),
      };
    });
  const edges = diagram.edges
    .filter((edge) => !isHidden(edge))
    .map((edge) => ({ ...edge, source: shownAs(edge.source), target: shownAs(edge.target) }));
  return { ...diagram, nodes, edges };
}
