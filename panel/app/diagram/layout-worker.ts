import ELK, { type ELK as Engine, type ElkNode } from "elkjs/lib/elk-api.js";
import type { Diagram } from "../../../diagram-sprotty/diagram.ts";
import { elkGraph, isTooLargeForElk, readLayout, type Layout } from "../../../diagram-sprotty/layout.ts";
import { simpleLayout } from "../../../diagram-sprotty/simple-layout.ts";

const PATIENCE_MS = 5000;
const LAYOUTS_KEPT = 40;

const layouts = new Map<string, Layout>();
let script: Promise<string>;
let engine: Promise<Engine> | undefined;
let abandon: (() => void) | undefined;

const startEngine = (): Promise<Engine> =>
  script.then(
    (url) =>
      new (ELK as unknown as new (options: object) => Engine)({
        algorithms: ["layered"],
        workerFactory: () => new Worker(url),
      }),
  );

/** An editor's webview starts a worker only from a blob. */
export function startLayouts(assets: string): void {
  script = fetch(`${assets}/elk.js`).then(async (response) =>
    URL.createObjectURL(new Blob([await response.blob()], { type: "text/javascript" })),
  );
  engine = startEngine();
}

/** It runs on this thread, so the page gets a turn between it and the drawing. */
function fallBack(graph: ElkNode): Promise<Layout> {
  const layout = simpleLayout(graph);
  return new Promise((resolve) => setTimeout(resolve, 0, layout));
}

/** Lays a diagram out off this thread. A newer one takes the place of one that is still being worked on. */
export async function layOut(diagram: Diagram): Promise<Layout> {
  const graph = elkGraph(diagram);
  abandon?.();
  if (isTooLargeForElk(diagram)) return fallBack(graph);
  const key = JSON.stringify(graph);
  if (layouts.has(key)) return layouts.get(key)!;

  const running = (engine ??= startEngine());
  let isReplaced = false as boolean;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stopped = new Promise<never>((_, reject) => {
    const stop = (): void => {
      void running.then((elk) => elk.terminateWorker());
      engine = abandon = undefined;
      reject(new Error("The layout was stopped."));
    };
    timer = setTimeout(stop, PATIENCE_MS);
    abandon = () => {
      isReplaced = true;
      stop();
    };
  });
  const laidOut = await Promise.race([
    running.then((elk) => elk.layout(graph)).then(readLayout),
    stopped,
  ]).catch(() => undefined);
  clearTimeout(timer);
  if (isReplaced) return fallBack(graph);
  abandon = undefined;
  const layout = laidOut ?? (await fallBack(graph));
  if (layouts.size >= LAYOUTS_KEPT) layouts.delete(layouts.keys().next().value!);
  layouts.set(key, layout);
  return layout;
}
