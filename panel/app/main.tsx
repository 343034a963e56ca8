import { render } from "preact";
import { COLOURS, diagramStyle } from "../../diagram-sprotty/theme.ts";
import { App } from "./app.tsx";
import { startLayouts } from "./diagram/layout-worker.ts";
import { installInputGuard } from "./input-guard.ts";
import "./style.css";

const variables = Object.entries(COLOURS).map(
  ([name, [light, dark]]) => `--${name}: light-dark(${light}, ${dark});`,
);
const sheet = new CSSStyleSheet();
sheet.replaceSync(`body { ${variables.join(" ")} } ${diagramStyle((colour) => `var(--${colour})`)}`);
document.adoptedStyleSheets = [sheet];

installInputGuard();
// Each in a task of its own, so that starting up does not block the page.
setTimeout(startLayouts, 0, document.currentScript?.dataset.assets ?? "");
setTimeout(() => render(<App />, document.body));
