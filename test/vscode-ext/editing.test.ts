import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { shoot } from "../support/browser.ts";
import { ORDER_FILE } from "../support/editor.ts";
import { shopAtWork } from "../support/panel.ts";
import { copyOf, tempFolder, tramaJson } from "../support/projects.ts";
import { DRIFT, openShop } from "../support/shop.ts";
import { missingForVsCode } from "../support/vscode-tools.ts";
import { openVsCode } from "../support/vscode.ts";
import { writeFiles } from "../support/write-files.ts";

const GIFT_FILE = ".trama/model/checkout/gift.md";

const pollEditorText = (page) =>
  expect.poll(() =>
    // VS Code appends new lines to the DOM, whatever their position.
    page.locator(".editor-instance .view-line").evaluateAll((lines) =>
      lines
        .sort((left, right) => left.offsetTop - right.offsetTop)
        .map((line) => line.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    ),
  );

const findSuggestion = (page, label: string) =>
  page
    .locator(".suggest-widget.visible .monaco-list-row", { has: page.getByText(label, { exact: true }) })
    .first();

/** Leaves the cursor at the end of the first line that matches `pattern`. */
async function clickLine(page, pattern: RegExp) {
  await page.locator(".view-line", { hasText: pattern }).first().click();
  await page.keyboard.press("End");
}

async function renameAtCursor(page, oldName: string, newName: string) {
  await page.keyboard.press("F2");
  const input = page.locator(".rename-box input:focus");
  expect(await input.inputValue()).toBe(oldName);
  await input.fill(newName);
  await page.keyboard.press("Enter");
}

async function dismissNotification(page, message: string) {
  const notification = page.locator(".notification-toast", { hasText: message });
  await notification.hover();
  await notification.locator(".codicon-notifications-clear").click();
}

async function writeMachineByCompletion({ page, pick }) {
  const { keyboard } = page;
  await pick("checkout/gift.md", "gift.md");
  await page.locator(".squiggly-error").first().waitFor({ timeout: 60_000 });
  await keyboard.press("Control+Space");
  await findSuggestion(page, "Machine").click();
  for (const field of ["Gift", "A present.", "Unwrapped", "Wrapped"]) {
    await keyboard.insertText(field);
    await keyboard.press("Tab");
  }

  await keyboard.type("- `", { delay: 30 });
  await findSuggestion(page, "warehouse").click();
  await findSuggestion(page, "warehouse.PARCEL_PACKED").waitFor();
  await shoot(page, "events");
  await findSuggestion(page, "warehouse.PARCEL_PACKED").click();
  await findSuggestion(page, "Wrapped").waitFor();
  await shoot(page, "targets");
  await findSuggestion(page, "Wrapped").click();
  await pollEditorText(page).toContain("- `warehouse.PARCEL_PACKED` → Wrapped");
}

async function createStateByQuickFix({ page }) {
  const { keyboard } = page;
  await keyboard.insertText("\n* `customer.CANCEL`->Refused");
  await page.locator(".squiggly-error").first().waitFor();
  await keyboard.press("Escape");
  await keyboard.press("Control+.");
  const fix = page.locator(".action-widget .monaco-list-row", {
    hasText: "Create the final State Refused",
  });
  await fix.waitFor();
  await shoot(page, "fix");
  await fix.click({ force: true });
  await pollEditorText(page).toContain("### Refused (final)");
  await expect.poll(() => page.locator(".squiggly-error, .squiggly-warning").count()).toBe(0);
}

async function renameAndFormatOnSave({ page, root, read }) {
  await renameAtCursor(page, "Refused", "Turned down");
  await pollEditorText(page).toContain("### Turned down (final)");
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => read(GIFT_FILE))
    .toBe(
      "# Gift\n\nA present.\n\n## States\n\n### Unwrapped (initial)\n\n- `warehouse.PARCEL_PACKED` → Wrapped\n- `customer.CANCEL` → Turned down\n\n### Wrapped (final)\n\n### Turned down (final)\n",
    );
  expect(tramaJson(root, "analyze", "--strict").exitCode).toBe(0);
}

async function checkEventHover({ page }) {
  await page
    .locator(".view-line span", { hasText: /^CANCEL$/ })
    .first()
    .hover();
  await page.locator(".monaco-hover", { hasText: "Asks to cancel an order." }).first().waitFor();
  await shoot(page, "hover");
}

async function renameFromHeadingEdges({ page }) {
  await clickLine(page, /^###.Turned.down/);
  await renameAtCursor(page, "Turned down", "Declined");
  await pollEditorText(page).toMatch(/→ Declined[^]*### Declined \(final\)/);
  await clickLine(page, /^###.Declined/);
  await page.keyboard.press("Home");
  await renameAtCursor(page, "Declined", "Rejected");
  await pollEditorText(page).toMatch(/→ Rejected[^]*### Rejected \(final\)/);
}

async function checkRefusedRenameChangesNothing({ page }) {
  await clickLine(page, /^###.Rejected/);
  for (let count = 0; count < 10; count++) await page.keyboard.press("ArrowLeft");
  await renameAtCursor(page, "Rejected", "Wrapped");
  await dismissNotification(page, "There already is `gift/Wrapped`");
  await pollEditorText(page).toContain("### Rejected (final)");

  await clickLine(page, /^##.States/);
  await page.keyboard.press("F2");
  await dismissNotification(page, "Trama found nothing to rename");
  expect(await page.locator(".rename-box input").isVisible()).toBe(false);
}

/** Starts a Transition below the one to `Wrapped`, and leaves the list of targets open. */
async function startTransition(page) {
  await clickLine(page, /PARCEL_PACKED/);
  await page.keyboard.insertText("\n- `warehouse.OUT");
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-widget.visible .focused", { hasText: "warehouse.OUT_OF_STOCK" }).waitFor();
  // After Ctrl+Space, Enter accepts.
  await page.keyboard.press("Enter");
  await findSuggestion(page, "Unwrapped").waitFor();
}

async function checkEnterKeepsTypedName({ page, pick }) {
  for (const [name, suggestion] of [
    ["Ordered", "ordered list"],
    ["Wrap", "Wrapped"],
  ]) {
    await startTransition(page);
    await page.keyboard.type(name);
    await findSuggestion(page, suggestion).waitFor();
    await page.keyboard.press("Enter");
    await page.keyboard.insertText("Next line.");
    await pollEditorText(page).toContain(`→ ${name}\nNext line.`);
  }

  await startTransition(page);
  await page.keyboard.type("Rej");
  await page.locator(".suggest-widget.visible .focused", { hasText: "Rejected" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await pollEditorText(page).toContain("OUT_OF_STOCK` → Rejected");
  await pick(">File: Revert File", "File: Revert File");
}

async function checkProblemsFollowDisk({ page, pick, root }) {
  const pollProblems = () =>
    expect.poll(() => page.locator('[id="status.problems"]').getAttribute("aria-label"));
  const [modelPath, outsidePath] = [".trama/model/actors/carrier.md", "carrier.md"].map((path) =>
    join(root, path),
  );
  await pick("shop/.trama/model/actors/carrier.md", "carrier.md");
  await page.locator(".view-line", { hasText: /^#.Carrier/ }).waitFor();
  await pollProblems().not.toContain("Errors");
  renameSync(modelPath, outsidePath);
  await pollProblems().toContain("Errors");
  renameSync(outsidePath, modelPath);
  await pollProblems().not.toContain("Errors");
}

async function checkPanelFollowsCursor({ page, pick, panel, read }) {
  await pick("model/fulfilment/order.md", "order.md");
  await page.locator(".view-line", { hasText: "Draft" }).waitFor();
  await page.keyboard.press("Control+b");
  await pick(">Trama: Open", "Trama: Open");
  await panel.locator('.node[aria-label="Checkout"]').waitFor();

  await page.locator(".view-line", { hasText: /###.Awaiting.payment/ }).click();
  await panel.locator('.selected[aria-label="Awaiting payment"]').waitFor();
  await panel.locator('.node[aria-label^="Draft"]').click();
  const line = read(ORDER_FILE).split("\n").indexOf("### Draft (initial)") + 1;
  await page.locator(".active-line-number", { hasText: String(line) }).waitFor();
  await shoot(page, "editor-panel");
}

async function approveProposal({ panel, read }) {
  await panel.getByRole("button", { name: /^Board/ }).click();
  await panel.getByRole("button", { name: "Approve" }).click();
  await expect.poll(() => read(ORDER_FILE)).toContain("### Returning");
}

async function openCodeFromDrift({ page, panel, root, trama }) {
  writeFiles(root, { "src/late.ts": "one\ntwo\nthree\n" });
  await trama.driftNew({ ...DRIFT, title: "Late", refs: ["cart"], where: "In `src/late.ts:3`." });
  await panel.getByRole("button", { name: "Open late.ts:3" }).click();
  await page.locator(".active-line-number", { hasText: /^3$/ }).waitFor();
  await shoot(page, "editor-drift");
}

async function checkCommandsUseProjectOnScreen({ page, pick, panel, trama, workspaceDirectory }) {
  const countRequests = async () => (await trama.requestList()).requests.length;
  const initialCount = await countRequests();
  const designTab = page.locator(".view-line [class*=TextEditorDecorationType]").first();
  await panel.getByRole("button", { name: /^Board/ }).click();
  await page.locator(".editor-group-container.active .tab.active", { hasText: "Trama" }).waitFor();
  await pick(">Trama: Design", "Trama: Design…");
  await designTab.waitFor({ state: "attached" });
  expect(await countRequests()).toBe(initialCount + 1);

  await pick(">View: Close All Editors", "View: Close All Editors");
  await expect.poll(countRequests).toBe(initialCount);
  await pick(">Trama: Scan", "Trama: Scan");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "apps/library" }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "lending" }).first().waitFor();
  await page.keyboard.press("Escape");

  await pick("src/late.ts", "late.ts");
  await page.locator(".view-line", { hasText: "three" }).waitFor();
  await pick(">Trama: Scan", "Trama: Scan");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "checkout" }).first().waitFor();
  expect(existsSync(join(workspaceDirectory, ".trama"))).toBe(false);
}

test.skipIf(missingForVsCode.length > 0)(
  "in VS Code, a project in a monorepo is edited as text and used through the panel",
  { timeout: 240_000 },
  async () => {
    const workspaceDirectory = tempFolder();
    copyOf(join(repository, "examples/flawed"), join(workspaceDirectory, "apps/library"));
    const shop = openShop(copyOf((await shopAtWork()).root, join(workspaceDirectory, "apps/shop")));
    writeFiles(shop.root, { [GIFT_FILE]: "" });
    const vsCode = await openVsCode(workspaceDirectory, {
      "[markdown]": { "editor.formatOnSave": true, "editor.defaultFormatter": "trama.trama" },
      "workbench.colorTheme": "Default Dark Modern",
    });
    const session = { ...vsCode, ...shop, workspaceDirectory };

    await writeMachineByCompletion(session);
    await createStateByQuickFix(session);
    await renameAndFormatOnSave(session);
    await checkEventHover(session);
    await renameFromHeadingEdges(session);
    await checkRefusedRenameChangesNothing(session);
    await checkEnterKeepsTypedName(session);
    await checkProblemsFollowDisk(session);
    await checkPanelFollowsCursor(session);
    await approveProposal(session);
    await openCodeFromDrift(session);
    await checkCommandsUseProjectOnScreen(session);
  },
);
