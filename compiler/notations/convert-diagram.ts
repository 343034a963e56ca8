import { findLiterals } from "../../language/find-literals.ts";
import { withLf } from "../../language/line-endings.ts";
import { code, count } from "../wording.ts";
import { chartToMachine } from "./chart-to-machine.ts";
import type { ChartFault } from "./chart.ts";
import { readMermaid } from "./read-mermaid.ts";
import { readScxml } from "./read-scxml.ts";

export interface Conversion {
  readonly id: string;
  /** Which of a Markdown file's state diagrams, counted from 1. */
  readonly diagram: number | undefined;
  readonly isKnownEvent: (ref: string) => boolean;
}

const UNSUPPORTED_NOTATIONS = [
  {
    name: "PlantUML",
    signature: /@startuml\b/,
    hint: "Make it Mermaid: replace `@startuml` with `stateDiagram-v2`, delete `@enduml` and any `title` or `skinparam` line, and write each arrow as `-->`.",
  },
  {
    name: "XState",
    signature: /\bcreateMachine\b|\bstates["']? ?: ?\{/,
    hint: "Export or rewrite the machine as a Mermaid state diagram or as SCXML, and convert that.",
  },
];

function detectUnsupportedNotation(text: string): ChartFault | undefined {
  if (/^[ \t]*stateDiagram|<(?:\w+:)?scxml\b/im.test(text)) return undefined;
  const notation = UNSUPPORTED_NOTATIONS.find(({ signature }) => signature.test(text));
  return (
    notation && {
      fault: `It is ${notation.name}, which \`convert\` does not read`,
      line: text.slice(0, text.search(notation.signature)).split("\n").length,
      hint: notation.hint,
    }
  );
}

/** The state diagrams in a Markdown text, each below as many empty lines as came before it. */
function mermaidBlocks(text: string): (() => string)[] {
  return [...findLiterals(text, 0).fences].flatMap(([start, end]) => {
    const [, body] =
      /^[^\n]*?[`~]{3,}[ \t]*\{?mermaid[^\n]*(\n[^]*?)(?:[`~]{3,}\s*)?$/i.exec(text.slice(start, end)) ?? [];
    if (body === undefined || !/^\s*stateDiagram/im.test(body)) return [];
    return () => text.slice(0, start).replace(/[^\n]+/g, "") + body.replace(/^[ \t]+(?=---$)/gm, "");
  });
}

/** A Machine's Markdown from SCXML, from a Mermaid state diagram, or from Markdown that holds one. */
export function convertDiagram(
  given: string,
  { id, diagram, isKnownEvent }: Conversion,
): { text: string; dropped: string[] } | ChartFault {
  const text = withLf(given).replace(/^\ufeff/, "");
  const blocks = mermaidBlocks(text);
  const block = blocks[(diagram ?? 1) - 1];
  if (diagram === undefined ? blocks.length > 1 : diagram > Math.max(1, blocks.length))
    return {
      fault: `It holds ${count(Math.max(1, blocks.length), "state diagram")}: choose one with ${code("--diagram <n>")}`,
      line: 1,
    };
  const blank = block ? undefined : /^\s*(?=<)/.exec(text)?.[0];
  const chart = blank === undefined ? readMermaid(block?.() ?? text) : readScxml(text.trimStart());
  if ("fault" in chart)
    return (
      detectUnsupportedNotation(text) ?? { ...chart, line: chart.line + (blank ?? "").split("\n").length - 1 }
    );
  if (chart.states.size === 0) return { fault: "It has no States", line: 1 };
  return { text: chartToMachine(chart, id, isKnownEvent), dropped: [...new Set(chart.dropped)] };
}
