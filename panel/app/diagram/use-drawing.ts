import { useEffect, useRef, useState } from "preact/hooks";
import { fold } from "../../../diagram-sprotty/fold.ts";
import { elkGraph, type Layout } from "../../../diagram-sprotty/layout.ts";
import { simpleLayout } from "../../../diagram-sprotty/simple-layout.ts";
import type { Result } from "../../protocol.ts";
import type { Drawing } from "./canvas.tsx";
import { layOut } from "./layout-worker.ts";

/** A diagram that is not laid out after this time is drawn as a column meanwhile. */
const BLANK_MS = 1500;

/** The diagram, folded and laid out. While its file is broken, the last good one stays. */
export function useDrawing(
  fresh: Result<"diagram"> | undefined,
  proposal: string | undefined,
  folded: ReadonlySet<string>,
) {
  const kept = useRef<{ source: Result<"diagram">; view: string }>(null);
  const [drawing, setDrawing] = useState<Drawing & { source: Result<"diagram">; isFinal: boolean }>();
  const drawn = useRef<string>(null);
  if (fresh) {
    const view = `${fresh.ref ?? ""} ${proposal ?? ""}`;
    if (fresh.errors.length === 0 || kept.current?.view !== view || kept.current.source.errors.length > 0)
      kept.current = { source: fresh, view };
  }
  const { source, view = "" } = kept.current ?? {};

  useEffect(() => {
    if (!source) return undefined;
    let isWanted = true;
    const diagram = fold(source, folded);
    // Another kind of layout is another picture, so the viewport starts afresh.
    const draw = (layout: Layout, isFinal: boolean): void =>
      setDrawing({ source, diagram, layout, isFinal, view: `${view} ${layout.isSimplified}` });
    const timer =
      drawn.current === view
        ? undefined
        : setTimeout(() => draw(simpleLayout(elkGraph(diagram)), false), BLANK_MS);
    void layOut(diagram).then((layout) => {
      clearTimeout(timer);
      if (!isWanted) return;
      drawn.current = view;
      draw(layout, true);
    });
    return () => {
      clearTimeout(timer);
      isWanted = false;
    };
  }, [source, folded]);
  return {
    drawing,
    isOutdated: !!fresh && source !== fresh,
    isWaiting: !!source && (drawing?.source !== source || !drawing.isFinal),
  };
}
