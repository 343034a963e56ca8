import { describe, expect, test } from "vitest";
import { isRunning, scriptedAgent, until } from "../support/agent.ts";
import { shoot } from "../support/browser.ts";
import { openPanel } from "../support/panel.ts";
import { returnsInPanel } from "../support/returns-in-panel.ts";
import { DRIFT, openShop } from "../support/shop.ts";
import { CHROMIUM } from "../support/vscode-tools.ts";

describe.skipIf(!CHROMIUM)("in Chromium, with a scripted agent", { timeout: 90_000 }, () => {
  test.for(["conversation", "terminal"] as const)("returns go from request to History: %s", async (view) => {
    const agent = scriptedAgent(view);
    const { page, press } = await openPanel(openShop().root, {}, agent.env);
    await press("Design…");
    await page.getByLabel("Design request").fill("Add returns to the shop");
    await shoot(page, "design");
    await press("Send");
    await returnsInPanel(page, agent, {
      reload: () => page.reload(),
      shoot: (name) => shoot(page, `${view}-${name}`),
    });
    expect(agent.noted("request")).toEqual(["Add returns to the shop\n"]);
    await until(() => [...agent.noted("pid"), ...agent.noted("parent")].filter(isRunning)).toEqual([]);
  });

  test("a conversation has permissions, messages and cancelling, and outlives its server", async () => {
    const agent = scriptedAgent("conversation");
    agent.set("ask");
    const { root } = openShop();
    const first = await openPanel(root, {}, agent.env);
    await first.press(/^Board/);
    await first.page.evaluate(`
      window.suspendedLabels = [];
      new MutationObserver((records) => suspendedLabels.push(...records.map(({ target }) => target.textContent)))
        .observe(document.body, { subtree: true, attributeFilter: ["aria-disabled"] });
    `);
    await first.press("Scan");
    await first.page.getByText("Needs your permission").waitFor();
    await first.page.getByRole("log").getByText('"command": "trama board"').last().waitFor();
    expect(await first.page.evaluate("suspendedLabels")).toContain("Refuse");
    await shoot(first.page, "permission");
    await first.close();

    const { page, press } = await openPanel(root, { colorScheme: "dark" }, agent.env);
    const log = page.getByRole("log");
    const write = async (text: string) => {
      await page.getByLabel("Message").fill(text);
      await page.keyboard.press("Enter");
      await log.locator(".user", { hasText: text }).waitFor();
    };
    await press("Refuse");
    await log.getByText("Then I cannot go on.").waitFor();
    await log.getByText("✗ Run trama").waitFor();
    await page.getByText("Waits for your reply").waitFor();
    await write("<img src=x> $(date)");
    await log.getByText("You said: <img src=x> $(date)").waitFor();
    await write("Think hard");
    await press("Cancel this turn");
    await log.getByText("Cancelled.").waitFor();
    await shoot(page, "conversation");
    await press("Stop");
    await page.getByText("Stopped").waitFor();
    await until(() => agent.noted("pid").filter(isRunning)).toEqual([]);
  });

  test("approval scans its scope, and keeping the code launches the agent", async () => {
    const agent = scriptedAgent("conversation");
    const { root, propose, trama } = openShop();
    const id = await propose({ "checkout/cart.md": ["so far", "until now"] });
    const { page, press } = await openPanel(root, {}, agent.env);
    await press(/^Board/);
    await press("Approve");
    await page.getByRole("radio", { name: /Keep the code/ }).check();
    await press("Keep the code");
    const [drift] = (await trama.driftList()).drifts;
    await until(() => agent.noted("instruction")).toEqual([
      expect.stringMatching(`trama-scan .* on the scope of Proposal ${id}, and no more`),
      expect.stringMatching(
        `trama-resolve-drifts .* on Drift ${drift.id}. The developer has decided to keep the code.`,
      ),
    ]);
  });

  test("a rejected Proposal is revised by the agent, for the same Mission", async () => {
    const agent = scriptedAgent("conversation");
    const { root, propose, trama } = openShop();
    const id = await propose({ "checkout/cart.md": ["so far", "until now"] });
    await trama.start({ goal: "Clear words", perspective: "fde" });
    await trama.missionLinkProposal({ id });
    const { page, press } = await openPanel(root, {}, agent.env);
    for (const name of [/^Board/, "Reject…"]) await press(name);
    await page.getByLabel("Why").fill("Too formal.");
    for (const name of ["Reject and revise", "Next", "Send answers"]) await press(name);
    await until(async () => (await trama.resume()).proposals.map(({ status }) => status)).toEqual([
      "rejected",
      "open",
    ]);
    expect(agent.noted("request")).toEqual([expect.stringContaining(`trama proposal show ${id}`)]);
  });

  test("Run is disabled for a Task that overlaps a held one, until that is free", async () => {
    const { root, trama, addTask, agent } = openShop();
    for (const ref of ["order", "order/Shipped"]) await addTask(ref);
    await agent("other").taskNext({ claim: true });
    const { page, press } = await openPanel(root);
    await press(/^Board/);
    await page.locator(".card.task summary", { hasText: "T2" }).click();
    const run = page.getByRole("button", { name: "Run", exact: true });
    await until(() => run.getAttribute("title")).toContain("Overlaps Task T1");
    expect(await run.isDisabled()).toBe(true);
    await trama.taskTakeBack({ id: "T1" });
    await until(() => run.isEnabled()).toBe(true);
  });

  test("the design dialog keeps the focus, and Escape keeps the request", async () => {
    const { root, trama } = openShop();
    const { page, press } = await openPanel(root);
    await press("Design…");
    await page.keyboard.type("Gift wrapping");
    for (let presses = 0; presses < 5; presses++) {
      await page.keyboard.press("Tab");
      expect(await page.locator(":focus:not(dialog, dialog *)").count()).toBe(0);
    }
    await page.getByLabel("Design request").press("Escape");
    await until(async () => (await trama.requestList()).requests).toMatchObject([
      { text: "Gift wrapping\n" },
    ]);
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });

  test("with no agent chosen, it says what to do, and the request is kept", async () => {
    const { root, trama } = openShop();
    await trama.driftNew(DRIFT);
    const { page, press } = await openPanel(root, { viewport: { width: 600, height: 800 } });
    await press("Design…");
    await page.getByLabel("Design request").fill("Gift wrapping");
    await page.reload();
    await press("Design…");
    await press("Send");
    await page.getByText(/No agent is chosen yet. Set agent to/).waitFor();
    await press(/^Board/);
    await page.getByRole("button", { name: "Send to agent" }).waitFor();
    await shoot(page, "no-agent");
    expect((await trama.requestList()).requests).toMatchObject([{ text: "Gift wrapping\n" }]);
  });
});
