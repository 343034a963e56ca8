import "reflect-metadata";
import { decorate, injectable } from "inversify";
import type { VNode } from "snabbdom";
import { SChildElementImpl } from "sprotty/lib/base/model/smodel.js";
import type { IView, RenderingContext, ViewportRootElementImpl } from "sprotty";
import { isViewport } from "sprotty/lib/features/viewport/model.js";
import { svg } from "sprotty/lib/lib/jsx.js";
import { heightOf, type Caption } from "./captions.ts";
import { INNER_PADDING, NODE_PADDING, round, type Point } from "./layout.ts";
import type { Figure } from "./sprotty-graph.ts";

export class FigureElement extends SChildElementImpl {
  declare figure: Figure;
}

/** Below this zoom no text can be read, so none is drawn. */
const READABLE_ZOOM = 0.3;
const CORNER = 7;
const ARROW = { length: 8, width: 3.6 };

const element = svg as (
  tag: string,
  attributes: object | null,
  ...children: (VNode | VNode[] | string | undefined)[]
) => VNode;
const at = ({ x, y }: Point): string => `${round(x)},${round(y)}`;

/** What is worth drawing: nothing outside the window, and no text when zoomed far out. A file gets everything. */
function detailOf(
  { root, figure }: FigureElement,
  { targetKind }: RenderingContext,
  extent = figure.extent,
): "none" | "shape" | "all" {
  if (targetKind === "hidden" || !isViewport(root)) return "all";
  const { scroll, zoom, canvasBounds } = root;
  const isOutside =
    extent.x > scroll.x + canvasBounds.width / zoom ||
    extent.y > scroll.y + canvasBounds.height / zoom ||
    extent.x + extent.width < scroll.x ||
    extent.y + extent.height < scroll.y;
  return isOutside ? "none" : zoom < READABLE_ZOOM ? "shape" : "all";
}

function text({ lines }: Caption, x: number, top: number): VNode[] {
  let y = top;
  return lines.map((line) =>
    element(
      "text",
      { x: round(x), y: round((y += heightOf(line)) - heightOf(line) * 0.27), class: { [line.style]: true } },
      line.text,
    ),
  );
}

function group(
  { key, classes, name }: Figure,
  { targetKind }: RenderingContext,
  ...children: (VNode | VNode[] | undefined)[]
): VNode {
  const attrs =
    targetKind === "main" && name !== ""
      ? { "data-key": key, tabindex: 0, role: "button", "aria-label": name }
      : {};
  return element(
    "g",
    { key, attrs, class: Object.fromEntries(classes.map((each) => [each, true])) },
    name === "" ? undefined : element("title", null, name),
    ...children,
  );
}

export class NodeView implements IView {
  render(node: FigureElement, context: RenderingContext): VNode | undefined {
    const detail = detailOf(node, context);
    if (detail === "none") return undefined;
    const { figure } = node;
    const { classes, caption } = figure;
    const { x, y, width, height } = figure.box!;
    if (classes.includes("start"))
      return group(
        figure,
        context,
        element("circle", { cx: x + width / 2, cy: y + height / 2, r: width / 2 }),
      );

    const rx = classes.includes("actor") ? height / 2 : classes.includes("state") ? 9 : 3;
    const ring = {
      x: x + 3,
      y: y + 3,
      width: round(width - 6),
      height: round(height - 6),
      rx: rx - 3,
      class: { ring: true },
    };
    return group(
      figure,
      context,
      element("rect", { x, y, width, height, rx, class: { shape: true } }),
      classes.includes("final") ? element("rect", ring) : undefined,
      detail === "all"
        ? text(caption, classes.includes("parent") ? x + INNER_PADDING : x + width / 2, y + NODE_PADDING.y)
        : undefined,
    );
  }
}

/** The point at a distance from `from` towards `to`, but no further than half way. */
function towards(from: Point, to: Point, distance: number): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const share = Math.min(distance / length, 0.5);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function route(points: readonly Point[]): string {
  const bends = points
    .slice(1, -1)
    .map(
      (bend, index) =>
        `L${at(towards(bend, points[index]!, CORNER))}Q${at(bend)} ${at(towards(bend, points[index + 2]!, CORNER))}`,
    );
  return `M${at(points[0]!)}${bends.join("")}L${at(towards(points.at(-1)!, points.at(-2)!, 2))}`;
}

function arrowhead(points: readonly Point[]): string {
  const [from, tip] = points.slice(-2) as [Point, Point];
  const length = Math.hypot(tip.x - from.x, tip.y - from.y) || 1;
  const [dx, dy] = [(tip.x - from.x) / length, (tip.y - from.y) / length];
  const corner = (side: number): Point => ({
    x: tip.x - dx * ARROW.length + dy * side,
    y: tip.y - dy * ARROW.length - dx * side,
  });
  return `M${at(tip)}L${at(corner(ARROW.width))}L${at(corner(-ARROW.width))}Z`;
}

export class EdgeView implements IView {
  render(edge: FigureElement, context: RenderingContext): VNode | undefined {
    const detail = detailOf(edge, context);
    if (detail === "none") return undefined;
    const { figure } = edge;
    const { points, box, caption } = figure;
    const line = element("path", { d: route(points), class: { line: true } });
    if (detail === "shape") return group({ ...figure, name: "" }, context, line);
    const label =
      box && detailOf(edge, context, box) === "all"
        ? [
            element("rect", { ...box, rx: 4, class: { label: true } }),
            ...text(caption, box.x + box.width / 2, box.y + (box.height - caption.height) / 2),
          ]
        : undefined;
    return group(
      figure,
      context,
      line,
      element("path", { d: arrowhead(points), class: { head: true } }),
      label,
    );
  }
}

export class GraphView implements IView {
  render(graph: ViewportRootElementImpl, context: RenderingContext): VNode {
    const { zoom, scroll } = graph;
    const transform = `scale(${zoom}) translate(${-scroll.x},${-scroll.y})`;
    return element(
      "svg",
      { class: { "trama-diagram": true } },
      element("g", { transform }, context.renderChildren(graph)),
    );
  }
}

for (const view of [NodeView, EdgeView, GraphView]) decorate(injectable(), view);
