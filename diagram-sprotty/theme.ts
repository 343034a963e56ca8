import { FONT_SIZES } from "./captions.ts";

/** Each in a light and in a dark theme. */
export const COLOURS = {
  canvas: ["#fbfbfc", "#16181d"],
  surface: ["#ffffff", "#22252c"],
  group: ["#f0f2f6", "#1c1f26"],
  border: ["#d9dde4", "#363b46"],
  line: ["#6b7484", "#8c95a6"],
  text: ["#1b2029", "#e6e9ef"],
  muted: ["#5d6675", "#a0a8b7"],
  accent: ["#6741d9", "#b39dfb"],
  accentFill: ["#f1ecfe", "#2d2748"],
  added: ["#1463d8", "#6db1ff"],
  addedFill: ["#e8f1fe", "#172c48"],
  changed: ["#0b7a69", "#4fd1b9"],
  changedFill: ["#e4f6f2", "#15332f"],
  removed: ["#c62d2d", "#ff8b84"],
  removedFill: ["#fdeeee", "#3c2021"],
  warning: ["#9a5c00", "#f0b849"],
  warningFill: ["#fff5e0", "#382d15"],
} as const;

export type Colour = keyof typeof COLOURS;

/** The diagram's style sheet. `paint` gives a colour as CSS: a variable in the panel, a value in a file. */
export function diagramStyle(paint: (colour: Colour) => string): string {
  const tinted = (name: string, line: Colour, fill: Colour): string => `
    .${name} > .shape, .${name} > .label { stroke: ${paint(line)}; fill: ${paint(fill)}; }
    .${name} > .line, .${name} > .ring { stroke: ${paint(line)}; }
    .${name} > .head, .${name} > .note { fill: ${paint(line)}; }`;
  return `
    .trama-diagram text { fill: ${paint("text")}; text-anchor: middle; font-family: system-ui, "Segoe UI", Helvetica, Arial, sans-serif; }
    .trama-diagram .parent > text { text-anchor: start; }
    .trama-diagram .name { font-size: ${FONT_SIZES.name}px; font-weight: 600; }
    .trama-diagram .event { font: ${FONT_SIZES.event}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
    .trama-diagram .detail { font-size: ${FONT_SIZES.detail}px; fill: ${paint("muted")}; }
    .trama-diagram .prose { font-size: ${FONT_SIZES.prose}px; fill: ${paint("muted")}; }
    .trama-diagram .note { font-size: ${FONT_SIZES.note}px; }
    .node > .shape { fill: ${paint("surface")}; stroke: ${paint("line")}; stroke-width: 1.25; }
    .parent > .shape, .actor > .shape { fill: ${paint("group")}; }
    .outside > .shape { fill: ${paint("canvas")}; stroke-dasharray: 2 3; }
    .node > .ring { fill: none; stroke: ${paint("line")}; }
    .start > circle { fill: ${paint("text")}; }
    .edge > .line { fill: none; stroke: ${paint("line")}; stroke-width: 1.25; }
    .edge > .head { fill: ${paint("line")}; }
    .edge > .label { fill: ${paint("canvas")}; }
    ${tinted("trama-diagram .warned", "warning", "warningFill")}
    ${tinted("trama-diagram .drifted", "removed", "surface")}
    ${tinted("trama-diagram .changed", "changed", "changedFill")}
    ${tinted("trama-diagram .added", "added", "addedFill")}
    ${tinted("trama-diagram .removed", "removed", "removedFill")}
    .removed > .shape, .removed > .line, .removed > .label { stroke-dasharray: 5 4; }
    .removed > .name, .removed > .event { text-decoration: line-through; }
    ${tinted("trama-diagram .current", "accent", "accentFill")}
    .trama-diagram .lit > .line, .trama-diagram .selected > .line, .trama-diagram .selected > .shape, .trama-diagram .current > .shape { stroke: ${paint("accent")}; stroke-width: 2.5; }
    .trama-diagram .lit > .head, .trama-diagram .selected > .head { fill: ${paint("accent")}; }
    .trama-diagram .selected > .label { stroke: ${paint("accent")}; stroke-width: 1.5; }
    .dimmed { opacity: 0.35; }`.replace(/\n\s*/g, "\n");
}
