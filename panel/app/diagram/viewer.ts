import { createContainer } from "../../../diagram-sprotty/container.ts";
import type { IActionDispatcher } from "sprotty";
import { InitializeCanvasBoundsAction } from "sprotty/lib/base/features/initialize-canvas.js";
import { TYPES } from "sprotty/lib/base/types.js";
import {
  GetViewportAction,
  SetViewportAction,
  UpdateModelAction,
  type SModelRoot,
  type Viewport,
} from "sprotty-protocol";
import type { Box } from "../../../diagram-sprotty/layout.ts";

const LARGEST_FIT = 1.15;
/** A diagram that would be smaller than this when fitted opens on a part instead. */
const SMALLEST_OPENING = { plain: 0.4, withChange: 0.6 };
const PART_ZOOM = 0.9;

/** Sprotty's viewer in an element of the page, with the moves that the panel makes on it. */
export class Viewer {
  private readonly frame: HTMLElement;

  private readonly dispatcher: IActionDispatcher;
  /** The viewport that the diagram was last opened or fitted to. */
  private placed: Viewport | undefined;

  constructor(frame: HTMLElement, baseDiv: string, onResize: () => void) {
    this.frame = frame;
    this.dispatcher = createContainer(baseDiv).get<IActionDispatcher>(TYPES.IActionDispatcher);
    // Sprotty holds back every action until it has been given bounds.
    void this.dispatcher.dispatch(InitializeCanvasBoundsAction.create({ x: 0, y: 0, width: 1, height: 1 }));
    this.show({ type: "graph", id: "graph", children: [] });
    new ResizeObserver(() => {
      this.measure();
      if (frame.clientWidth > 0) onResize();
    }).observe(frame);
  }

  /** Keeps the viewport. */
  show(graph: SModelRoot): void {
    void this.dispatcher.dispatch(UpdateModelAction.create(graph, { animate: false }));
  }

  /** Where a diagram opens: whole if it can then be read, else on its first change, else at its start. */
  open(whole: Box, start: Box, change: Box | undefined): void {
    this.measure();
    const top = { ...start, y: start.y + this.frame.clientHeight * 0.45 };
    if (this.zoomFor(whole) >= SMALLEST_OPENING[change ? "withChange" : "plain"]) this.fit(whole);
    else this.placed = this.centre(change ?? top, PART_ZOOM);
  }

  fit(box: Box): void {
    const viewport = this.centre(box, this.zoomFor(box));
    // It would not have opened so small, so that is the developer's own choice.
    this.placed = viewport.zoom >= SMALLEST_OPENING.plain ? viewport : undefined;
  }

  /** Nobody has moved or zoomed it since it was opened or fitted. */
  async isAsPlaced(): Promise<boolean> {
    const { x, y, zoom } = await this.seen();
    return x === this.placed?.scroll.x && y === this.placed.scroll.y && zoom === this.placed.zoom;
  }

  async showsAllOf({ x, y, width, height }: Box): Promise<boolean> {
    const seen = await this.seen();
    return (
      x >= seen.x && y >= seen.y && x + width <= seen.x + seen.width && y + height <= seen.y + seen.height
    );
  }

  /** Moves only if the box is out of sight. */
  async reveal(box: Box): Promise<void> {
    const { zoom, ...seen } = await this.seen();
    const isSeen =
      box.x + box.width > seen.x &&
      box.y + box.height > seen.y &&
      box.x < seen.x + seen.width &&
      box.y < seen.y + seen.height;
    if (!isSeen) this.centre(box, zoom);
  }

  /** By pixels, and by a factor around the middle. */
  async move(right: number, down: number, factor = 1): Promise<void> {
    const { zoom, ...seen } = await this.seen();
    this.centre({ ...seen, x: seen.x + right / zoom, y: seen.y + down / zoom }, Math.min(zoom * factor, 3));
  }

  private zoomFor({ width, height }: Box): number {
    return Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height, LARGEST_FIT);
  }

  private centre({ x, y, width, height }: Box, zoom: number): Viewport {
    const scroll = {
      x: x + (width - this.frame.clientWidth / zoom) / 2,
      y: y + (height - this.frame.clientHeight / zoom) / 2,
    };
    void this.dispatcher.dispatch(SetViewportAction.create("graph", { scroll, zoom }, { animate: false }));
    return { scroll, zoom };
  }

  private async seen(): Promise<Box & { zoom: number }> {
    const { scroll, zoom } = (await this.dispatcher.request(GetViewportAction.create())).viewport;
    return { ...scroll, width: this.frame.clientWidth / zoom, height: this.frame.clientHeight / zoom, zoom };
  }

  private measure(): void {
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    if (width === 0) return;
    void this.dispatcher.dispatch(InitializeCanvasBoundsAction.create({ x, y, width, height }));
  }
}
