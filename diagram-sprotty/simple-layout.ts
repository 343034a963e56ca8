import type { ElkNode } from "elkjs/lib/elk-api.js";
import { INNER_PADDING, readLayout, type Box, type Layout } from "./layout.ts";

const GAP = 28;
const MARGIN = 20;
const LANES = 24;
const LANE_WIDTH = 8;

/**
 * A layout that cannot fail, in linear time: the States in one column, as in the file, with the labels of
 * each one's exits under it and the arrows in lanes to the right.
 */
export function simpleLayout(graph: ElkNode): Layout {
  const root = structuredClone(graph);
  const everyNode = (node: ElkNode): ElkNode[] => [node, ...(node.children ?? []).flatMap(everyNode)];
  const nodes = new Map(everyNode(root).map((node) => [node.id, node]));
  const edges = [...nodes.values()].flatMap((node) => node.edges ?? []);
  const exits = new Map([...nodes.keys()].map((id) => [id, [] as typeof edges]));
  for (const edge of edges) exits.get(edge.sources[0]!)!.push(edge);

  let bottom = MARGIN;
  const place = (node: ElkNode, x: number): number => {
    const y = bottom;
    bottom += node.height!;
    const inner = (node.children ?? []).reduce(
      (right, child) => Math.max(right, place(child, x + INNER_PADDING) + INNER_PADDING),
      x + node.width!,
    );
    Object.assign(node, { x, y, width: inner - x, height: bottom - y });
    let right = inner;
    for (const label of exits.get(node.id)!.flatMap(({ labels = [] }) => labels)) {
      Object.assign(label, { x: x + GAP, y: bottom + 4 });
      bottom += label.height! + 4;
      right = Math.max(right, x + GAP + label.width!);
    }
    bottom += GAP;
    return right;
  };
  const right = (root.children ?? []).reduce((most, child) => Math.max(most, place(child, MARGIN)), MARGIN);

  edges.forEach((edge, index) => {
    const [source, target] = [edge.sources[0]!, edge.targets[0]!].map((id) => nodes.get(id) as Box) as [
      Box,
      Box,
    ];
    const label = edge.labels?.[0] as Box | undefined;
    const lane = right + GAP + (index % LANES) * LANE_WIDTH;
    const startPoint = { x: source.x + 6, y: source.y + source.height };
    const out = label ? label.y + label.height / 2 : startPoint.y + GAP / 2;
    const endPoint = { x: target.x + target.width, y: target.y + 18 };
    edge.sections = [
      {
        id: edge.id,
        startPoint,
        bendPoints: [
          { x: startPoint.x, y: out },
          { x: lane, y: out },
          { x: lane, y: endPoint.y },
        ],
        endPoint,
      },
    ];
  });
  const size = { width: right + GAP + LANES * LANE_WIDTH + MARGIN, height: bottom };
  return readLayout({ ...root, ...size }, true);
}
