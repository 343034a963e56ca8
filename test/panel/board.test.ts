import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { jobNew } from "../../workflow/operations/job-starting.ts";
import { perform } from "../../workflow/perform.ts";
import { shoot } from "../support/browser.ts";
import { openPanel, QUESTIONS, shopAtWork } from "../support/panel.ts";
import { tempFolder } from "../support/projects.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";
import { CHROMIUM } from "../support/vscode-tools.ts";

async function openBoard(root: string, options = {}) {
  const panel = await openPanel(root, options);
  await panel.press(/^Board/);
  const column = (name: string) => panel.page.getByRole("region", { name });
  return { ...panel, column };
}

describe.skipIf(!CHROMIUM)("in Chromium", { timeout: 60_000 }, () => {
  test("a stale Proposal is rebased and approved, and its Task is found on the diagram", async () => {
    const { root, read, change } = await shopAtWork();
    change(`.trama/model/${ORDER}`, ["still choosing", "choosing"]);
    const { page, press, column } = await openBoard(root);
    await expect.poll(() => page.getByRole("button", { name: "Approve" }).isDisabled()).toBe(true);
    await press("Rebase");
    await press("Submit");
    await press("Approve");
    await column("Active").getByText("Accept a return").click();
    expect(read(`.trama/model/${ORDER}`)).toMatch(/is choosing[^]*### Returning/);
    await press("View on diagram");
    await page.locator('.canvas [aria-label="Returning"]').waitFor();
  });

  test("a Proposal is rejected with a note, and the Model stays", async () => {
    const { root, read, trama, returns } = await shopAtWork();
    const { page, press } = await openBoard(root);
    await press("Reject…");
    await page.getByLabel("Why").fill("Not before spring.");
    await press("Reject");
    await expect
      .poll(() => trama.proposalShow({ id: returns }), { timeout: 10_000 })
      .toMatchObject({ status: "rejected", body: expect.stringContaining("Not before spring.") });
    expect(read(`.trama/model/${ORDER}`)).not.toContain("Returning");
  });

  test("a Drift is resolved with the chosen fix, which becomes a Task", async () => {
    const { root, trama, drift } = await shopAtWork();
    const { page, press, column } = await openBoard(root);
    await column("Active").getByText("Blocked").waitFor();
    expect(await page.getByRole("radio", { name: /Check the State/ }).isChecked()).toBe(true);
    await page.getByText("Use the table").click();
    await page.getByLabel("Note").fill("Mind the refunds.");
    await press("order/Shipped");
    await press(/^Board/);
    await press("Fix the code");
    await column("Active")
      .getByRole("heading", { name: /Fix: A shipped/ })
      .click();
    for (const text of ["Chosen fix: Use the table", "Mind the refunds."])
      await column("Active").getByText(text).waitFor();
    expect(await column("Active").getByText(/by D1/).count()).toBe(0);
    expect((await trama.driftShow({ id: drift })).status).toBe("resolved");
  });

  test("keeping the code applies the Proposal that is attached to a Drift", async () => {
    const { root, trama, read, propose } = openShop();
    const proposal = await propose({ [ORDER]: ["### Shipped\n", "### Shipped\n\nIt can be cancelled.\n"] });
    await trama.driftNew({ ...DRIFT, proposal });
    const { page, press } = await openBoard(root);
    await page.getByRole("radio", { name: /Keep the code/ }).check();
    await press("Keep the code");
    await page.getByText("Nothing to decide.").waitFor();
    expect(read(`.trama/model/${ORDER}`)).toContain("It can be cancelled.");
  });

  test("a Drift says when its decision is with the agent, or in a Proposal", async () => {
    const { root, trama, draft } = openShop();
    const drift = (await trama.driftNew(DRIFT)).id;
    const { column } = await openBoard(root);
    const card = column("To decide").locator(".card", { hasText: DRIFT.title }).first();
    await card.getByText("Recommended").waitFor();
    await perform(jobNew, { kind: "resolve", drifts: [drift], keepCode: true }, { root });
    await card.getByText("With the agent").waitFor();
    await card.getByText("Recommended").waitFor({ state: "detached" });
    const id = await draft({ "system.md": ["tea", "fine tea"] });
    await trama.proposalResolveDrift({ id, drift, decision: "proposal" });
    await trama.proposalSubmit({ id });
    await card.getByText("Resolved when you approve P1").waitFor();
    expect(await column("To decide").locator("h2").innerText()).toMatch(/^To decide\s+1$/);
  });

  test("a Task is deleted and Done is cleared, each after one more click", async () => {
    const { root, trama } = await shopAtWork();
    const { press, column } = await openBoard(root);
    await column("To decide").getByText("Gift wrapping").waitFor();
    await column("Active").getByText("Send the tracking link").click();
    for (const button of ["Delete", "Delete this Task", "Clear", "Remove them"]) await press(button);
    await column("Done").getByText("Nothing yet.").waitFor();
    expect(await trama.board()).toMatchObject({ todo: [], done: [], doing: [{ agent: "builder" }] });
  });

  test("a round of questions is answered with keys, free text, Back and Skip, and outlives a reload", async () => {
    const { root, agent } = openShop();
    const { page, press, figure } = await openPanel(root);
    await figure("Checkout").waitFor();
    const asking = agent("designer").ask({ questions: QUESTIONS });
    await page.locator("dialog:focus > :not([aria-disabled])").waitFor();
    await page.keyboard.press("2");
    await press("Next");
    await press("Back");
    await page.getByLabel("In your own words").pressSequentially("1 month");
    await page.reload();
    await page.locator("dialog:focus").press("Escape");
    await figure("Checkout").click();
    await press("Answer");
    for (const button of ["Next", "Skip", "Send answers"]) await press(button);
    expect((await asking).answers).toEqual({
      window: { status: "answered", selected: ["30 days"], text: "1 month" },
      postage: { status: "skipped" },
    });
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });

  test("a repeated click or key decides one card, and a question takes no key before it is seen", async () => {
    const { root, trama, agent, propose } = openShop();
    // A resolution starts no scan, whose row would move the cards at an unknown time.
    await propose({ "checkout/cart.md": ["so far", "until now"] }, { resolution: true });
    await propose(
      { [ORDER]: [/- `delivery.COMPLETED` → Delivered\n/, "$&- `customer.CANCEL` → Cancelled\n"] },
      { resolution: true },
    );
    const { page, press, column } = await openBoard(root, { viewport: { width: 1280, height: 1200 } });
    const findButtons = (name: string) => page.getByRole("button", { name, exact: true });
    // With the page's timers paused, a suspension lasts however slow this machine is.
    await page.clock.install();
    async function withPausedClock(action: () => Promise<void>) {
      await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
      await action();
      await page.clock.resume();
    }
    async function clickTwice(name: string) {
      await findButtons(name).nth(1).waitFor();
      await withPausedClock(async () => {
        await findButtons(name).first().click();
        await findButtons(name).nth(1).waitFor({ state: "detached" });
        const { x, y } = await findButtons(name).boundingBox();
        await page.mouse.click(x + 5, y + 5);
        await findButtons(name).press("Enter");
        expect(await findButtons(name).getAttribute("aria-disabled")).toBe("true");
      });
    }
    const decisions = [];
    page.on("request", (request) => {
      if (/proposalApprove|driftResolve|questionAnswer/.test(request.url()))
        decisions.push(request.postDataJSON());
    });

    await clickTwice("Approve");
    await shoot(page, "gained-finding");
    await press("Approve");
    await page
      .getByRole("alert")
      .getByText(/The Proposal is approved. New finding/)
      .waitFor();
    for (const title of ["First", "Second"]) await trama.driftNew({ ...DRIFT, title });
    await clickTwice("Dismiss");
    expect(decisions).toMatchObject(Array(3).fill({ expectedVersion: expect.any(String) }));
    expect((await trama.driftList()).drifts).toMatchObject([{ title: "Second" }]);

    const note = column("To decide").getByLabel("Note");
    await note.fill("Version ");
    const asking = agent("designer").ask({ questions: QUESTIONS.slice(0, 1) });
    await page.getByText("The agent waits for your answers.").waitFor();
    for (const key of ["2", "Enter", "Enter"]) await page.keyboard.press(key);
    expect(await note.inputValue()).toBe("Version 2");
    await shoot(page, "question-while-typing");
    await withPausedClock(async () => {
      await press("Answer");
      await page.locator("dialog:focus").waitFor();
      for (const key of ["2", "Enter", "Enter"]) await page.keyboard.press(key);
    });
    await findButtons("Next").click({ trial: true });
    await page.keyboard.down("Enter");
    await findButtons("Send answers").click({ trial: true });
    // The key is still down, so this is a repeat.
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await press("Back");
    expect(decisions).toHaveLength(3);
    for (const name of ["Next", "Send answers"]) await press(name);
    expect((await asking).answers).toMatchObject({ window: { selected: ["14 days"] } });
  });

  test("an empty folder is initialized, and a deleted project is not brought back", async () => {
    const root = tempFolder();
    const { page, press } = await openPanel(root);
    await press("Initialize Project");
    await page.getByText("Nothing is mapped here yet.").waitFor();
    expect(existsSync(join(root, ".trama/model/system.md"))).toBe(true);
    // A rename is atomic. A recursive delete would race with the panel, which writes its cache.
    renameSync(join(root, ".trama"), join(tempFolder(), "deleted"));
    await page.getByText("Initialize Project").waitFor();
    await page.waitForTimeout(1200);
    expect(existsSync(join(root, ".trama"))).toBe(false);
  });
});
