import { expect, onTestFinished } from "vitest";
import { launchChromium, servePanel } from "./browser.ts";
import { cleanEnv } from "./projects.ts";
import { DRIFT, openShop, ORDER } from "./shop.ts";

/** One for each worker, which ends it on exit. Each page has its own context. */
let sharedBrowser;

/** The panel on a folder, in Chromium. An error in the page, a breach of its policy included, fails the test. */
export async function openPanel(root: string, options = {}, env = cleanEnv) {
  const [{ url, stop }, browser] = await Promise.all([
    servePanel(root, env),
    (sharedBrowser ??= launchChromium()),
  ]);
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.setDefaultTimeout(15_000);
  async function close() {
    await page.close();
    stop();
    expect(errors).toEqual([]);
  }
  onTestFinished(close);
  await page.goto(url);

  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).first().click();
  const figure = (name: string) => page.locator(`.canvas .node[aria-label^=${JSON.stringify(name)}]`).first();
  async function enter(...names: string[]) {
    for (const name of names) {
      await page.locator(".stage[aria-busy=false]").waitFor();
      await figure(name).dblclick();
      await page.locator(".trail [aria-current=location]", { hasText: name }).waitFor();
      // Sprotty draws a frame after the trail has changed.
      await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }
  }
  return { page, press, figure, enter, close };
}

export const QUESTIONS = [
  {
    id: "window",
    question: "How long may a customer return goods?",
    options: [
      { label: "14 days", description: "The legal minimum." },
      { label: "30 days", description: "Friendlier, but money stays at risk for longer." },
    ],
    recommended: 0,
  },
  {
    id: "postage",
    question: "Who pays the postage?",
    options: [{ label: "The shop" }, { label: "The customer" }],
    recommended: 0,
  },
];

/** The shop in the middle of some work: a Proposal and a Drift to decide, and Tasks in every column. */
export async function shopAtWork() {
  const shop = openShop();
  const { trama } = shop;
  const task = async (title: string, ref: string, proposal?: string) =>
    (await trama.taskNew({ title, refs: [ref], proposal, body: "It behaves as mapped, with a test." })).id;
  const reminders = await shop.draft(
    { "checkout/cart.md": ["so far", "so far, kept between visits"] },
    { title: "Carts that last" },
  );
  const done = await task("Keep the cart between visits", "cart", reminders);
  await task("Show a declined payment at checkout", "payment/Declined", reminders);
  await task("Send the tracking link", "order/Shipped", reminders);
  await trama.proposalSubmit({ id: reminders });
  await trama.proposalApprove({ id: reminders });
  await trama.taskMove({ id: done, column: "done" });
  await trama.historyAdd({ title: "Carts are kept", summary: "A cart outlives the visit.", tasks: [done] });
  const drift = (await trama.driftNew(DRIFT)).id;
  await shop.agent("builder").taskNext({ claim: true });

  const returns = await shop.draft(
    {
      [ORDER]: [
        /- `delivery.FAILED` → Refunding([^]*)### Delivered \(final\)/,
        "- `delivery.FAILED` → Returning$1### Delivered\n\n- `customer.RETURN` → Returning: within 14 days.\n\n" +
          "### Returning\n\nThe goods are on their way back.\n\n" +
          "- `warehouse.RETURN_RECEIVED` → Refunding: emits `REFUND_REQUESTED`.",
      ],
      "actors/customer.md": [/$/, "\n### RETURN\n\nAsks to send the goods back.\n"],
      "actors/warehouse.md": [/$/, "\n### RETURN_RECEIVED\n\nThe goods are back.\n"],
    },
    {
      title: "Returns",
      body: "Customers can send a delivered order back.\n\n## Decisions\n\n- The window is 14 days.\n\n## Assumptions\n\n- The refund waits until the goods are back.",
    },
  );
  shop.change((await trama.proposalEdit({ id: returns, path: ORDER })).path, [
    /→ Returning: emits `REFUND_REQUESTED`\./,
    "→ Returning",
  ]);
  const refs = ["order", "customer.RETURN", "warehouse.RETURN_RECEIVED"];
  await trama.taskNew({ title: "Accept a return", refs, proposal: returns });
  await trama.proposalSubmit({ id: returns });
  await trama.requestNew({ text: "Gift wrapping" });
  return { ...shop, returns, drift };
}
