import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../scripts/definitions.ts";
import { launchChromium, servePanel } from "../support/browser.ts";
import { seededProject, uncached } from "./analyze.ts";
import {
  atLeast,
  atMost,
  env,
  measure,
  NODE_START,
  percentile,
  printTable,
  say,
  scratch,
  TRAMA,
} from "./measure.ts";
import { installPeer, mermaidText, smcatCase } from "./peers.ts";
import { seededWork } from "./work.ts";

const MACHINE = ".trama/model/feature-0/machine-0.md";
const ROUNDS = 9;

export function benchDiagram(withPeers: boolean) {
  say("diagram");
  const { cwd, seeded } = seededProject("diagram", { machines: 10 });
  const times = measure(
    {
      node: NODE_START,
      cold: uncached(cwd, "diagram", "machine-0"),
      warm: { cwd, args: [TRAMA, "diagram", "machine-0"] },
      ...(withPeers && { smcat: smcatCase(cwd, seeded) }),
    },
    ROUNDS,
  );
  const row = (title: string, ms: number, target: number) => [
    title,
    ms.toFixed(0),
    (ms / times.node).toFixed(1),
    withPeers ? atLeast(times.smcat / ms, target) : "",
  ];
  printTable(
    ["`diagram`, 12 States", "ms", "Node starts", "Times faster than `smcat`"],
    [row("Nothing cached", times.cold, 1), row("Layout cached", times.warm, 3)],
  );
}

/** Notes, by the wall clock, when each box is first drawn, and how long the page's longest task was. */
const PROBE = `window.drawn = {}; window.longest = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration)))).observe({ type: "longtask", buffered: true });
  new MutationObserver(() => document.querySelectorAll(".canvas .node[aria-label]").forEach((node) => (drawn[node.ariaLabel] ??= Date.now())))
    .observe(document, { subtree: true, childList: true, attributeFilter: ["aria-label"] });`;

async function withPanel<Result>(browser, cwd: string, use: (page, opened: number) => Promise<Result>) {
  const { url, stop } = await servePanel(cwd, env);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    await page.addInitScript(PROBE);
    const opened = Date.now();
    await page.goto(url);
    return await use(page, opened);
  } finally {
    await page.close();
    stop();
  }
}

async function drawnAt(page, name: string) {
  await page.locator(`.canvas .node[aria-label=${JSON.stringify(name)}]`).waitFor({ state: "attached" });
  return page.evaluate(`drawn[${JSON.stringify(name)}]`);
}

async function showFirstMachine(page) {
  await page.getByLabel("Search the Model").fill("machine-0");
  await page.locator(".hits button").first().click();
  await page.locator(".stage[aria-busy=false] .node.state").first().waitFor({ state: "attached" });
}

/** Each edit widens a State, so no layout is found in the cache. */
async function timeEdits(page, cwd: string) {
  const text = readFileSync(join(cwd, MACHINE), "utf8");
  const [, first] = /### (.*) \(initial\)/.exec(text);
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await page.waitForTimeout(300);
    const name = `${first} ${"x".repeat(round)}`;
    const saved = Date.now();
    writeFileSync(join(cwd, MACHINE), text.replaceAll(first, name));
    times.push((await drawnAt(page, `${name} (initial)`)) - saved);
  }
  return percentile(times, 0.5);
}

/** Mermaid's time from an empty page to its first drawing, and its median redraw. */
async function timeMermaid(browser, seeded) {
  const path = join(installPeer("mermaid", "13"), "dist/mermaid.min.js");
  const page = await browser.newPage();
  await page.setContent("<main></main>");
  let start = Date.now();
  await page.addScriptTag({ path });
  await page.evaluate("mermaid.initialize({ maxEdges: 1e4, maxTextSize: 1e7 })");
  const times = [];
  for (let round = 0; round <= ROUNDS; round++) {
    await page.evaluate(
      `mermaid.render("m${round}", ${JSON.stringify(mermaidText(seeded))}).then(({ svg }) => void (document.querySelector("main").innerHTML = svg))`,
    );
    times.push(Date.now() - start);
    start = Date.now();
  }
  await page.close();
  return { first: times[0], again: percentile(times.slice(1), 0.5) };
}

async function longestTask(page) {
  await page.locator(".stage[aria-busy=false] .node").first().waitFor({ state: "attached" });
  await showFirstMachine(page);
  for (const key of ["0", "+", "ArrowDown", "+", "+"]) await page.locator(".canvas").press(key);
  for (const name of ["Step through", /^Board/, "Requirements"]) {
    await page.getByRole("button", { name }).first().click();
    await page.waitForTimeout(700);
  }
  return page.evaluate("longest");
}

export async function benchPanel(withPeers: boolean) {
  say("panel");
  const browser = await launchChromium();
  const shop = join(scratch, "shop");
  cpSync(join(repository, "examples/shop"), shop, { recursive: true });
  const openings = [];
  for (let round = 0; round < 5; round++)
    openings.push(
      await withPanel(browser, shop, async (page, opened) => (await drawnAt(page, "Checkout")) - opened),
    );
  const opening = percentile(openings, 0.5);
  const { cwd, seeded } = seededProject("panel", { machines: 10, states: 20 });
  const [first, edit] = await withPanel(browser, cwd, async (page, opened) => {
    await showFirstMachine(page);
    return [Date.now() - opened, await timeEdits(page, cwd)];
  });
  const mermaid = withPeers && (await timeMermaid(browser, seeded));
  const rows = [
    ["From opening to the shop drawn", atMost(opening, 1000), ""],
    [
      "From opening, through search, to a 20-State Machine",
      first.toFixed(1),
      mermaid ? (mermaid.first / first).toFixed(1) : "",
    ],
    [
      "From saving a 20-State Machine to its drawing",
      atMost(edit, 400),
      mermaid ? atLeast(mermaid.again / edit, 2) : "",
    ],
  ];
  const large = {
    "a 500-State Machine": () => seededProject("panel-states", { machines: 2, states: 500 }),
    "2,000 Machines": () => seededProject("panel-machines", { machines: 2000 }),
    "1,000 Tasks": () => seededWork("panel-tasks", { machines: 200, tasks: 1000, proposals: 50 }),
  };
  for (const [title, make] of Object.entries(large)) {
    say(`panel, ${title}`);
    const { cwd } = make();
    const blocks = [];
    for (let round = 0; round < 5; round++) {
      uncached(cwd).before();
      // Chromium reports no task that is shorter than this.
      blocks.push(Math.max(50, await withPanel(browser, cwd, longestTask)));
    }
    rows.push([
      `Longest block with ${title}`,
      `${atMost(percentile(blocks, 0.5), 100)}; worst ${Math.max(...blocks)}`,
      "",
    ]);
  }
  await browser.close();
  printTable(["The panel, in Chromium", "ms", "Times faster than Mermaid"], rows);
}
