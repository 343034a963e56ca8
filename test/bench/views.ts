import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium, servePanel } from "../support/browser.ts";
import { writeFiles } from "../support/write-files.ts";
import { env, pause, printTable, say } from "./measure.ts";
import { seededMission } from "./missions.ts";
import { seededWork, titleOf, WORK_SHAPES } from "./work.ts";

const DRAWN = ".stage .node";

/** Seeded work, and something for each of the other views. */
function busyProject(shape) {
  const { cwd, trama } = seededWork(`views-${shape.machines}`, shape);
  const each = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));
  const sections = each(shape.machines, (index) => `## machine-${index}\n\nIt answers within a second.\n`);
  writeFiles(join(cwd, ".trama"), {
    "requirements/speed/area.md": "---\ndescription: Use for speed.\n---\n\n# Speed\n",
    ...Object.fromEntries([
      ...each(shape.machines / 20, (index) => [
        `requirements/speed/part-${index}.md`,
        `---\ndescription: Use for part ${index}.\n---\n\n# Part\n\n${sections.slice(index * 20, index * 20 + 20).join("\n")}`,
      ]),
      ...each(shape.proposals, (index) => [
        `history/h${String(index).padStart(6, "0")}x-work.md`,
        `---\nsummary: It is built.\ncreated: 2026-01-01T00:00:00Z\n---\n# Work ${index}\n`,
      ]),
    ]),
  });
  seededMission(cwd, 0.1);
  const { id } = trama("proposal", "new", "A change");
  const copy = join(cwd, trama("proposal", "edit", id, "machine-3").path);
  writeFileSync(copy, readFileSync(copy, "utf8").replace("(initial)\n", "$&More. "));
  trama("proposal", "submit", id);
  pause(100);
  trama("board");
  return cwd;
}

async function timeViews(page, url: string) {
  // Playwright's own waiting looks ever more seldom.
  const shown = (selector: string, text = "") =>
    page.waitForFunction(
      ([selector, text]) =>
        [...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(text)),
      [selector, text],
    );
  const click = (selector: string, hasText?: string) =>
    page.locator(selector, { hasText }).first().dispatchEvent("click");
  const tab = (name: string) => click("header nav button", name);
  const steps = {
    "Opening, to the System drawn": () => page.goto(url).then(() => shown(DRAWN)),
    "Search, to its hits": () =>
      page
        .getByLabel("Search the Model")
        .fill("machine-17")
        .then(() => shown(".hits button")),
    "A Machine": () => click(".hits button").then(() => shown(`${DRAWN}.state`)),
    "Its Feature": () => click(".trail button:nth-child(2)").then(() => shown(`${DRAWN}.machine`)),
    "The Board, with a Proposal's changes": () => tab("Board").then(() => shown("button", "Approve")),
    "A Task": () => click(".card.task summary").then(() => shown(".card.task .markdown")),
    "The Proposal on the diagram": () =>
      click("button", "View machine-3 on diagram").then(() => shown(".side button", "Approve")),
    Requirements: () => tab("Requirements").then(() => shown(".page article.card")),
    History: () => tab("History").then(() => shown(".page details.card")),
    Missions: () => tab("Missions").then(() => shown("article h2", "Seeded")),
  };
  const times = {};
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    await step();
    times[name] = (performance.now() - start).toFixed(0);
    await shown(".stage[aria-busy=false]");
    await page.waitForTimeout(2000);
  }
  return times;
}

export async function benchViews() {
  const browser = await launchChromium();
  const columns = [];
  for (const shape of WORK_SHAPES) {
    say(`the panel's views, ${shape.machines} Machines`);
    const { url, stop } = await servePanel(busyProject(shape), env);
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    columns.push(await timeViews(page, url).finally(() => page.close().then(stop)));
  }
  await browser.close();
  printTable(
    ["The panel's views, ms", ...WORK_SHAPES.map(titleOf)],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
}
