import { Component } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Diagram } from "../../../diagram-sprotty/diagram.ts";
import type { Layout } from "../../../diagram-sprotty/layout.ts";
import { figuresOf, sprottyGraph, type Highlight } from "../../../diagram-sprotty/sprotty-graph.ts";
import { Viewer } from "./viewer.ts";

export interface Drawing {
  readonly diagram: Diagram;
  readonly layout: Layout;
  /** The viewport is kept for as long as this stays the same. */
  readonly view: string;
}

interface Props {
  drawing: Drawing | undefined;
  highlight: Highlight;
  onSelect: (key: string | undefined) => void;
  /** A double click, or Enter on what is selected. */
  onActivate: (key: string) => void;
}

const STEP = 60;
const ZOOM = 1.25;
const DRAG = 4;

const BLANK: Drawing = {
  diagram: { level: "system", ref: null, trail: [], nodes: [], edges: [] },
  layout: { width: 0, height: 0, nodes: [], edges: [], isSimplified: false },
  view: "",
};

/** Sprotty owns what is in here. */
class Stage extends Component {
  override shouldComponentUpdate = (): boolean => false;
  render = () => <div id="sprotty" />;
}

export function Canvas({ drawing = BLANK, highlight, onSelect, onActivate }: Props) {
  const { diagram, layout, view } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const viewer = useRef<Viewer>(null);
  const pressed = useRef({ x: 0, y: 0 });
  const figures = useMemo(() => figuresOf(diagram, layout), [diagram, layout]);
  const whole = { x: 0, y: 0, width: layout.width, height: layout.height };
  const { selected, current, lit } = highlight;

  const open = (): void => {
    const change = layout.nodes[diagram.nodes.findIndex((node) => node.change !== null)];
    const arrow = layout.edges[diagram.edges.findIndex((edge) => edge.change !== null)]?.label;
    viewer.current!.open(whole, layout.nodes[0] ?? whole, change ?? arrow ?? undefined);
  };
  const reveal = (): void => {
    const figure = figures.find(({ key }) => key === (current ?? selected));
    if (figure) void viewer.current!.reveal(figure.box ?? figure.extent);
  };
  /** A viewport that the developer has chosen stays. */
  const keepInSight = async (): Promise<void> => {
    if (await viewer.current!.isAsPlaced()) open();
    reveal();
  };
  const onResize = useRef(keepInSight);
  onResize.current = keepInSight;

  useLayoutEffect(() => {
    // What has the focus is about to be replaced.
    if (frame.current!.contains(document.activeElement)) frame.current!.focus();
    viewer.current ??= new Viewer(frame.current!, "sprotty", () => void onResize.current());
    open();
  }, [view]);
  useLayoutEffect(
    () => viewer.current!.show(sprottyGraph(figures, highlight)),
    [figures, selected, current, lit],
  );
  useEffect(reveal, [selected, current, view]);
  useEffect(() => {
    void viewer.current!.showsAllOf(whole).then((isSeen) => (isSeen ? undefined : onResize.current()));
  }, [layout.width, layout.height]);

  const keyAt = ({ target }: Event): string | undefined =>
    (target as Element).closest("[data-key]")?.getAttribute("data-key") ?? undefined;
  const move = (right: number, down: number, factor?: number) => (): void =>
    void viewer.current!.move(right, down, factor);
  const fit = (): void => viewer.current!.fit(whole);
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = keyAt(event);
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: move(-STEP, 0),
      ArrowRight: move(STEP, 0),
      ArrowUp: move(0, -STEP),
      ArrowDown: move(0, STEP),
      "+": move(0, 0, ZOOM),
      "=": move(0, 0, ZOOM),
      "-": move(0, 0, 1 / ZOOM),
      "0": fit,
      Escape: () => onSelect(undefined),
      Enter: () => (key !== undefined && key === selected ? onActivate(key) : onSelect(key)),
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (action) event.preventDefault();
    action?.();
  };
  return (
    <>
      <div
        ref={frame}
        class="canvas"
        role="group"
        tabIndex={0}
        aria-label="Diagram. Arrow keys move it, plus and minus zoom, 0 fits, Tab and Enter select."
        onKeyDown={onKeyDown}
        onPointerDown={({ clientX, clientY }) => (pressed.current = { x: clientX, y: clientY })}
        onClick={(event) =>
          Math.hypot(event.clientX - pressed.current.x, event.clientY - pressed.current.y) < DRAG &&
          onSelect(keyAt(event))
        }
        onDblClick={(event) => {
          const key = keyAt(event);
          if (key !== undefined) onActivate(key);
        }}
      >
        <Stage />
      </div>
      <div class="zoom">
        <button aria-label="Zoom out" onClick={move(0, 0, 1 / ZOOM)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={move(0, 0, ZOOM)}>
          +
        </button>
        <button onClick={fit}>Fit</button>
      </div>
    </>
  );
}
