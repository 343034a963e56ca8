import type { SModelElement, SModelRoot } from "sprotty-protocol";
import { edgeCaption, formatEventName, nodeCaption, type Caption } from "./captions.ts";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram.ts";
import type { Box, Layout, Point } from "./layout.ts";

/** What a view needs. Sprotty copies it onto the element that it makes. */
export interface Figure {
  /** Of the node or the edge. */
  readonly key: string;
  readonly classes: readonly string[];
  /** For a tooltip and a screen reader; empty for what cannot be selected. */
  readonly name: string;
  readonly caption: Caption;
  readonly box: Box | null;
  readonly points: readonly Point[];
  readonly extent: Box;
}

/** IDs of nodes and edges. */
export interface Highlight {
  readonly selected?: string | undefined;
  /** Where a walk is now. */
  readonly current?: string | undefined;
  /** When given, everything else is dimmed. */
  readonly lit?: ReadonlySet<string> | undefined;
}

const LONGEST_TOOLTIP = 400;

function extentOf(points: readonly Point[], label: Box | null): Box {
  const corners = label
    ? [...points, label, { x: label.x + label.width, y: label.y + label.height }]
    : points;
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

const markClasses = ({ change, marks }: DiagramNode | DiagramEdge): unknown[] => [
  change,
  marks.warnings > 0 && "warned",
  marks.drifts > 0 && "drifted",
];

const classList = (...classes: unknown[]): string[] => classes.filter((name) => typeof name === "string");

/** In drawing order: parents, arrows, then the rest. */
export function figuresOf(diagram: Diagram, layout: Layout): Figure[] {
  const parents = new Set(diagram.nodes.map(({ parent }) => parent));
  const labels = new Map(diagram.nodes.map(({ id, label }) => [id, label]));
  const nodes = diagram.nodes.map((node, index): Figure => {
    const { id, kind, label, isFinal, isInitial, isOutside } = node;
    const box = layout.nodes[index]!;
    const classes = classList(
      "node",
      kind,
      parents.has(id) && "parent",
      isFinal && "final",
      isOutside && "outside",
      ...markClasses(node),
    );
    const name = label && `${label}${isInitial ? " (initial)" : isFinal ? " (final)" : ""}`;
    return { key: id, classes, name, caption: nodeCaption(node), box, points: [], extent: box };
  });
  const edges = diagram.edges.map((edge, index): Figure => {
    const { id, eventChanges, prose, source, target } = edge;
    const changesByEvent = new Map(eventChanges.map((eventChange) => [eventChange.event, eventChange]));
    const events = edge.events.map((event) => formatEventName(event, changesByEvent.get(event)));
    const { points, label } = layout.edges[index]!;
    const name =
      events.length === 0
        ? ""
        : `${labels.get(source)!} → ${labels.get(target)!} on ${events.join(", ")}${prose && `: ${prose}`}`;
    const shown =
      name.length > LONGEST_TOOLTIP
        ? Array.from(name.slice(0, 2 * LONGEST_TOOLTIP))
            .slice(0, LONGEST_TOOLTIP)
            .join("")
        : name;
    return {
      key: id,
      classes: classList("edge", ...markClasses(edge)),
      name: shown,
      caption: edgeCaption(edge, diagram),
      box: label,
      points,
      extent: extentOf(points, label),
    };
  });
  const isParent = ({ classes }: Figure): boolean => classes.includes("parent");
  return [...nodes.filter(isParent), ...edges, ...nodes.filter((node) => !isParent(node))];
}

export function sprottyGraph(
  figures: readonly Figure[],
  { selected, current, lit }: Highlight = {},
): SModelRoot {
  const children = figures.map((figure, index): SModelElement & { figure: Figure } => {
    const { key, classes } = figure;
    const extra = classList(
      key === selected && "selected",
      key === current && "current",
      lit && (lit.has(key) ? "lit" : "dimmed"),
    );
    return {
      type: classes[0]!,
      id: `f${index}`,
      figure: extra.length > 0 ? { ...figure, classes: [...classes, ...extra] } : figure,
    };
  });
  return { type: "graph", id: "graph", children };
}
