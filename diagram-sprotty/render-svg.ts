import { createContainer } from "./container.ts";
import type { VNode } from "snabbdom";
import type { IModelFactory, ModelRendererFactory } from "sprotty";
import { TYPES } from "sprotty/lib/base/types.js";
import type { Diagram } from "./diagram.ts";
import type { Layout } from "./layout.ts";
import { figuresOf, sprottyGraph } from "./sprotty-graph.ts";
import { COLOURS, diagramStyle } from "./theme.ts";

/** Also drops the characters that XML cannot hold. */
const escaped = (text: string): string =>
  text
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, " ");

function serialise(node: VNode | string | null | undefined): string {
  if (!node || typeof node === "string") return escaped(node ?? "");
  const { sel, data, children = [], text = "" } = node;
  if (sel === undefined) return escaped(text);
  const classes = Object.keys(data?.class ?? {}).join(" ");
  const attributes = Object.entries<string | number | boolean>({
    ...data?.attrs,
    ...(classes && { class: classes }),
  }).map(([name, value]) => ` ${name}="${escaped(String(value))}"`);
  return `<${sel}${attributes.join("")}>${escaped(text)}${children.map(serialise).join("")}</${sel}>${sel === "g" ? "\n" : ""}`;
}

/** The panel's own views, as a file that needs nothing else. */
export function renderSvg(diagram: Diagram, layout: Layout, isDark: boolean): string {
  const container = createContainer("svg");
  const root = container
    .get<IModelFactory>(TYPES.IModelFactory)
    .createRoot(sprottyGraph(figuresOf(diagram, layout)));
  const drawn = container
    .get<ModelRendererFactory>(TYPES.ModelRendererFactory)("hidden", [])
    .renderChildren(root);
  const paint = (colour: keyof typeof COLOURS): string => COLOURS[colour][isDark ? 1 : 0];
  const { width, height } = layout;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="trama-diagram" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<title>${escaped(diagram.trail.at(-1)!.title)}</title>`,
    `<style>${diagramStyle(paint)}</style>`,
    `<rect width="100%" height="100%" rx="8" fill="${paint("canvas")}"/>`,
    `${drawn.map(serialise).join("")}</svg>\n`,
  ].join("\n");
}
