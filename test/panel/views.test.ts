import { expect, test } from "vitest";
import { shoot } from "../support/browser.ts";
import { openPanel, QUESTIONS, shopAtWork } from "../support/panel.ts";
import { CHROMIUM } from "../support/vscode-tools.ts";

const SCREENS = [
  ["light", { colorScheme: "light", viewport: { width: 1280, height: 1040 } }],
  ["dark", { colorScheme: "dark" }],
  ["narrow", { viewport: { width: 600, height: 800 } }],
];

test.skipIf(!CHROMIUM).each(SCREENS)(
  "every view fits a %s screen",
  { timeout: 90_000 },
  async (screen, options) => {
    const { root, returns, agent } = await shopAtWork();
    const { page, press, figure, enter } = await openPanel(root, options);
    async function look(view: string, sign) {
      await sign.first().waitFor();
      expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
      await shoot(page, `${view}-${screen}`);
    }

    await look("system", figure("Checkout"));
    await enter("Fulfilment");
    await look("feature", figure("Delivery"));
    await enter("Order");
    await figure("Shipped").click();
    await look("machine", page.locator(".side").getByText("A shipped order can be cancelled"));
    await page.keyboard.press("Escape");
    await press("Step through");
    await page.getByLabel("Shortest path to").selectOption("Shipped");
    await look("walk", page.locator('.canvas .current[aria-label="Shipped"]'));
    await page.getByLabel("Proposal").selectOption(returns);
    await page.getByText("Change in behaviour").waitFor();
    await look("proposal", page.locator('.canvas .added[aria-label="Returning"]'));
    await press(/^Board/);
    await page.getByText("Recommended").waitFor();
    await look("board", page.getByRole("button", { name: "Approve" }));
    await press("Requirements");
    await look("requirements", page.locator(".page .card"));
    await press("History");
    await page.getByText("Carts are kept").click();
    await look("history", page.locator(".page").getByText("Keep the cart between visits"));
    const asking = agent("designer").ask({ questions: QUESTIONS });
    await look("questions", page.getByText(QUESTIONS[0].question));
    for (const button of ["Next", "Next", "Send answers"]) await press(button);
    expect((await asking).status).toBe("answered");
  },
);
