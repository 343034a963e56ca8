import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { until } from "../support/agent.ts";
import { shoot } from "../support/browser.ts";
import { openPanel } from "../support/panel.ts";
import { openShop, ORDER, STRAND_ORDER } from "../support/shop.ts";
import { CHROMIUM } from "../support/vscode-tools.ts";

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  test("a trace is replayed on the diagram of each Machine that moves", async () => {
    const { root, change } = openShop();
    change(`.trama/model/${ORDER}`, STRAND_ORDER);
    const { page, press } = await openPanel(root);
    await press("Verify");
    await press(/can be left in Awaiting payment/);
    for (const state of ["Filled", "Checked out", "Awaiting payment", "Charging", "Failed"]) {
      await page.locator(`.canvas .current[aria-label^="${state}"]`).waitFor();
      if (state !== "Failed") await press("Next");
    }
    expect(await page.locator(".canvas .edge.lit[aria-label]").count()).toBe(2);
    await shoot(page, "replay");
    change(`.trama/model/${ORDER}`, ["→ Paid\n", "→ Paid\n- `payment.FAILED` → Cancelled\n"]);
    await page.getByText("Nothing found").waitFor();
    await page.locator('.canvas .node[aria-label^="Charging"]').click();
    await page.locator(".side h2", { hasText: "Charging" }).waitFor();
  });

  test("Step through and a replay show a Machine that stays put", async () => {
    const { root, change } = openShop();
    change(`.trama/model/${ORDER}`, [
      "- `cart.ABANDONED` → Cancelled\n",
      "- `cart.ABANDONED` → Cancelled: if it is unsaved.\n- `cart.CHECKED_OUT` → Cancelled: otherwise\n",
    ]);
    const { page, press, enter } = await openPanel(root);
    await enter("Fulfilment", "Order");
    await press("Step through");
    await press(/cart.ABANDONED stays in Draft/);
    await page.locator(".steps li", { hasText: "cart.ABANDONED stays in Draft" }).waitFor();
    expect(await page.locator(".side .choice > span").allInnerTexts()).toEqual([
      "cart.CHECKED_OUT → Awaiting payment",
      "cart.ABANDONED → Cancelled",
      "cart.ABANDONED stays in Draft",
    ]);
    await shoot(page, "step-through-stays");
    await press("Verify");
    await press(/can be left in Draft/);
    await press(/order: stays in Draft/);
    await page.locator('.canvas .current[aria-label^="Draft"]').waitFor();
    await shoot(page, "replay-stays");
    expect(await page.locator(".canvas .edge.lit[aria-label]").count()).toBe(0);
  });

  test("the last log's coverage is drawn", async () => {
    const { root, trama } = openShop();
    await trama.trace({ log: join(root, "sample.jsonl") });
    const { page, press, enter } = await openPanel(root);
    await enter("Fulfilment", "Order");
    await press("Coverage");
    await page.getByText("2 of 11 arrows taken").waitFor();
    await until(() => page.locator(".canvas .edge.lit[aria-label]").count()).toBe(2);
    await shoot(page, "coverage");
  });
});
