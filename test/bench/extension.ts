import { setTimeout as sleep } from "node:timers/promises";
import { tidyUp } from "../support/at-end.ts";
import installExtension from "../support/install-extension.ts";
import { missingForVsCode } from "../support/vscode-tools.ts";
import { openVsCode } from "../support/vscode.ts";
import { atMost, percentile, printTable, run, say, TRAMA } from "./measure.ts";
import { seededWork } from "./work.ts";

const SIZES = [
  { machines: 10, tasks: 20, proposals: 2 },
  { machines: 200, tasks: 1000, proposals: 50 },
];

/** From the end of the command that adds a Drift to its card on the Board. */
async function timeCards(panel, cwd: string) {
  const times = [];
  for (let round = 0; round < 7; round++) {
    await sleep(700);
    const title = `Timed ${round}`;
    const shown = panel.getByRole("button", { name: /^Board/ }).evaluate(
      (tab) =>
        new Promise((resolve) =>
          new MutationObserver(() => resolve(Date.now())).observe(tab, {
            subtree: true,
            characterData: true,
            childList: true,
          }),
        ),
    );
    await sleep(200);
    const options = ["a", "b"].map((text) => ({ title: text, text }));
    const drift = { title, refs: ["machine-1"], happens: "a", should: "b", where: "c", options };
    run({ cwd, args: [TRAMA, "drift", "new", "--input", JSON.stringify(drift)] });
    const written = Date.now();
    times.push((await shown) - written);
  }
  return percentile(times, 0.5);
}

export async function benchExtension() {
  if (missingForVsCode.length > 0) return say(`extension: skipped without ${missingForVsCode.join(" and ")}`);
  process.on("exit", installExtension());
  const rows = [];
  for (const size of SIZES) {
    say(`extension, ${size.tasks} Tasks`);
    const { cwd } = seededWork(`extension-${size.tasks}`, size);
    const { page, pick, panel } = await openVsCode(cwd);
    await pick(">Trama: Open", "Trama: Open");
    await panel.getByRole("button", { name: /^Board/ }).click();
    await sleep(6000);
    const card = await timeCards(panel, cwd);
    // The list draws only the rows that fit.
    await page.setViewportSize({ width: 1200, height: 2000 });
    await pick(">Developer: Show Running Extensions", "Show Running Extensions");
    const row = await page.locator(".runtime-extensions-editor .extension", { hasText: "Trama" }).innerText();
    rows.push([
      `${size.machines} Machines, ${size.tasks} Tasks`,
      atMost(Number(/(\d+) ?ms/.exec(row)[1]), 100),
      atMost(card, 300),
    ]);
    await tidyUp();
  }
  printTable(["In VS Code", "Activation, ms", "A new card on the Board, ms"], rows);
}
