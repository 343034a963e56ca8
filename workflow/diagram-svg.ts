import { crc32 } from "node:zlib";
import type { Diagram } from "../diagram-sprotty/diagram.ts";
import { elkGraph, isTooLargeForElk, readLayout, type Layout } from "../diagram-sprotty/layout.ts";
import { renderSvg } from "../diagram-sprotty/render-svg.ts";
import { runElk } from "../diagram-sprotty/run-elk.ts";
import { simpleLayout } from "../diagram-sprotty/simple-layout.ts";
import { diagram } from "./operations/diagram.ts";
import { perform, rootFor, type ProjectOptions } from "./perform.ts";
import { readCacheFile, writeCacheFile } from "./store/cache-file.ts";

export { SIMPLIFIED_NOTICE } from "../diagram-sprotty/diagram.ts";

export interface SvgInput {
  readonly ref?: string;
  readonly proposal?: string;
  readonly dark?: boolean;
}

const LAYOUTS_KEPT = 256;

async function layOut(root: string, drawn: Diagram): Promise<Layout> {
  const graph = elkGraph(drawn);
  const key = JSON.stringify(graph);
  const name = `layout-${crc32(key) % LAYOUTS_KEPT}`;
  const [cachedKey, cached] = readCacheFile(root, name);
  if (cachedKey === key) return JSON.parse(cached!) as Layout;
  const simple = (): Layout => simpleLayout(graph);
  const layout = isTooLargeForElk(drawn)
    ? simple()
    : await runElk(JSON.parse(key) as typeof graph)
        .then(readLayout)
        .catch(simple);
  writeCacheFile(root, name, [key, JSON.stringify(layout)]);
  return layout;
}

export async function diagramSvg(
  { dark = false, ...input }: SvgInput,
  options: ProjectOptions,
): Promise<{ svg: string; isSimplified: boolean; valid: boolean }> {
  const drawn = await perform(diagram, input, options);
  options.onProgress?.("Laying out", 0, drawn.nodes.length);
  const layout = await layOut(rootFor({}, options), drawn);
  return { svg: renderSvg(drawn, layout, dark), isSimplified: layout.isSimplified, valid: drawn.valid };
}
