import type { ElkExtendedEdge, ElkNode } from "elkjs/lib/elk-api.js";
import { edgeCaption, nodeCaption } from "./captions.ts";
import { ancestry, nodesById, type Diagram } from "./diagram.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** Where everything is, from the top left of the whole. The lists follow those of the diagram. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly Box[];
  readonly edges: readonly { readonly points: readonly Point[]; readonly label: Box | null }[];
  /** ELK failed or took too long. */
  readonly isSimplified: boolean;
}

export const NODE_PADDING = { x: 16, y: 10 };
export const INNER_PADDING = 16;
export const LABEL_PADDING = { x: 4, y: 2 };
const START_SIZE = 12;
const SMALLEST_WIDTH = 72;
/** Up to this many boxes and arrows, further tries at fewer crossings cost next to nothing. */
const SMALL = 30;

/** Around here ELK takes ten seconds, and its time grows with the square. */
export const isTooLargeForElk = ({ nodes, edges }: Diagram): boolean => nodes.length + edges.length > 1000;

const SPACING = {
  "elk.spacing.nodeNode": "28",
  "elk.spacing.edgeNode": "16",
  "elk.spacing.edgeEdge": "12",
  "elk.spacing.edgeLabel": "3",
  "elk.spacing.nodeSelfLoop": "16",
  "elk.layered.spacing.nodeNodeBetweenLayers": "18",
  "elk.layered.spacing.edgeNodeBetweenLayers": "16",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "10",
};

const LOOPS = { "elk.layered.edgeRouting.selfLoopDistribution": "NORTH_SOUTH" };

/** Holds sizes and no text, so that equal graphs can share a layout. */
export function elkGraph(diagram: Diagram): ElkNode {
  const byId = nodesById(diagram);
  const parents = new Set(diagram.nodes.map(({ parent }) => parent));
  const root: ElkNode = {
    id: "root",
    children: [],
    edges: [],
    layoutOptions: {
      ...SPACING,
      "elk.algorithm": "layered",
      "elk.direction": "DOWN",
      "elk.padding": "[top=20,left=20,bottom=20,right=20]",
      "elk.hierarchyHandling": "INCLUDE_CHILDREN",
      "elk.json.shapeCoords": "ROOT",
      "elk.json.edgeCoords": "ROOT",
      "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
      "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
      "elk.layered.thoroughness": diagram.nodes.length + diagram.edges.length > SMALL ? "1" : "4",
    },
  };
  const elkNodes = new Map<string | null | undefined, ElkNode>([
    [null, root],
    [undefined, root],
  ]);
  diagram.nodes.forEach((node, index) => {
    const caption = nodeCaption(node);
    const width =
      node.kind === "start" ? START_SIZE : Math.max(SMALLEST_WIDTH, caption.width + 2 * NODE_PADDING.x);
    const height = node.kind === "start" ? START_SIZE : caption.height + 2 * NODE_PADDING.y;
    const elkNode: ElkNode = { id: `n${index}`, width, height, layoutOptions: LOOPS };
    if (parents.has(node.id)) {
      const padding = `[top=${height + 4},left=${INNER_PADDING},bottom=${INNER_PADDING},right=${INNER_PADDING}]`;
      // In a layout that runs downward, ELK reads a parent's least size with its sides swapped.
      const least = {
        "elk.nodeSize.constraints": "MINIMUM_SIZE",
        "elk.nodeSize.minimum": `(${height},${width})`,
      };
      Object.assign(elkNode, {
        children: [],
        edges: [],
        layoutOptions: { ...SPACING, ...LOOPS, ...least, "elk.padding": padding },
      });
    }
    elkNodes.set(node.id, elkNode);
    elkNodes.get(node.parent)!.children!.push(elkNode);
  });
  diagram.edges.forEach((edge, index) => {
    const { width, height } = edgeCaption(edge, diagram);
    const size = { width: width + 2 * LABEL_PADDING.x, height: height + 2 * LABEL_PADDING.y };
    const labels =
      height > 0
        ? [
            {
              text: "-",
              ...size,
              layoutOptions: { "elk.edgeLabels.inline": String(edge.source !== edge.target) },
            },
          ]
        : [];
    const around = ancestry(byId, edge.target);
    const holder = ancestry(byId, edge.source)
      .slice(edge.source === edge.target ? 1 : 0)
      .find((id) => around.includes(id));
    elkNodes.get(holder)!.edges!.push({
      id: `e${index}`,
      sources: [elkNodes.get(edge.source)!.id],
      targets: [elkNodes.get(edge.target)!.id],
      labels,
    });
  });
  return root;
}

export const round = (value = 0): number => Math.round(value * 10) / 10;

const boxOf = ({ x, y, width, height }: Partial<Box>): Box => ({
  x: round(x),
  y: round(y),
  width: round(width),
  height: round(height),
});

export function readLayout(root: ElkNode, isSimplified = false): Layout {
  const nodes: Box[] = [];
  const edges: Layout["edges"][number][] = [];
  const readEdge = ({ id, sections = [], labels: [label] = [] }: ElkExtendedEdge): void => {
    const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]);
    if (points.length < 2) throw new Error("An arrow has no route.");
    edges[Number(id.slice(1))] = {
      points: points.map(({ x, y }) => ({ x: round(x), y: round(y) })),
      label: label ? boxOf(label) : null,
    };
  };
  const read = (node: ElkNode): void => {
    if (node !== root) nodes[Number(node.id.slice(1))] = boxOf(node);
    node.children?.forEach(read);
    node.edges?.forEach(readEdge);
  };
  read(root);
  return { width: round(root.width), height: round(root.height), nodes, edges, isSimplified };
}
