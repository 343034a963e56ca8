import { EdgeView, FigureElement, GraphView, NodeView } from "./views.ts";
import { Container, ContainerModule } from "inversify";
// Sprotty's index would load all its features, which blocks the page for longer than the rest together.
import base from "sprotty/lib/base/di.config.js";
import { configureModelElement } from "sprotty/lib/base/views/view.js";
import { configureViewerOptions } from "sprotty/lib/base/views/viewer-options.js";
import update from "sprotty/lib/features/update/di.config.js";
import viewport from "sprotty/lib/features/viewport/di.config.js";
import { ViewportRootElementImpl } from "sprotty/lib/features/viewport/viewport-root.js";

/** Sprotty with our views. It can pan and zoom, and has none of the modules that move or edit. */
export function createContainer(baseDiv: string): Container {
  const container = new Container();
  const ours = new ContainerModule((bind, unbind, isBound, rebind) => {
    const context = { bind, unbind, isBound, rebind };
    configureModelElement(context, "graph", ViewportRootElementImpl, GraphView);
    configureModelElement(context, "node", FigureElement, NodeView);
    configureModelElement(context, "edge", FigureElement, EdgeView);
    configureViewerOptions(context, {
      baseDiv,
      needsClientLayout: false,
      needsServerLayout: false,
      zoomLimits: { min: 0.005, max: 3 },
    });
  });
  container.load(base.default, viewport.default, update.default, ours);
  return container;
}
