import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isRunning, scriptedAgent, until } from "../support/agent.ts";
import { shoot } from "../support/browser.ts";
import { tempFolder } from "../support/projects.ts";
import { returnsInPanel } from "../support/returns-in-panel.ts";
import { openShop } from "../support/shop.ts";
import { missingForVsCode } from "../support/vscode-tools.ts";
import { openVsCode } from "../support/vscode.ts";
import { writeFiles } from "../support/write-files.ts";

const inEditor = (settings) =>
  Object.fromEntries(Object.entries(settings).map(([name, value]) => [`trama.${name}`, value]));

/** Gives a function that reads the request from its file. */
async function openDesignTab({ page, pick }, root) {
  await pick(">Trama: Design", "Trama: Design…");
  await page.locator(".view-line [class*=TextEditorDecorationType]").first().waitFor({ state: "attached" });
  const { trama } = openShop(root);
  const [{ path }] = (await trama.requestList()).requests;
  await shoot(page, "editor-design");
  return () => readFileSync(join(root, path), "utf8");
}

/** The workspace's settings name another agent, which must be ignored, and a language, which must apply. */
async function openShopWithAgent(root, agent, options = {}) {
  const workspaceSettings = {
    "trama.agent": "custom",
    "trama.agentCommand": ["/bin/false"],
    "trama.language": "Dutch",
  };
  writeFiles(root, { ".vscode/settings.json": JSON.stringify(workspaceSettings) });
  const userSettings = {
    ...inEditor(agent.settings),
    "files.trimTrailingWhitespace": true,
    "security.workspace.trust.startupPrompt": "never",
  };
  const session = await openVsCode(root, userSettings, options);
  await session.page.setViewportSize({ width: 1500, height: 950 });
  return session;
}

const closeActiveTab = (page) => page.locator(".tab.active:not(.dirty) .codicon-close").click();

/** Expects the Design tab to be active and second. Leaves it empty, as the only tab. */
async function checkRequestIsSavedWhole({ page }, readRequest) {
  let typed = "";
  // A save starts 150 ms after a key, and takes some 15 ms.
  for (let delay = 144; delay < 180; delay += 4) {
    await page.keyboard.type("1");
    await page.waitForTimeout(delay);
    await page.keyboard.type("2");
    await until(readRequest).toBe((typed += "12"));
  }
  for (let delay = 144; delay < 180; delay += 4) {
    await page.keyboard.press("Alt+2");
    await page.locator(".view-line", { hasText: typed }).waitFor();
    await page.keyboard.type("3");
    await page.waitForTimeout(delay);
    await page.keyboard.type("4");
    await page.keyboard.press("Alt+1");
    await until(readRequest).toBe((typed += "34"));
  }

  await closeActiveTab(page);
  await page.locator(".view-line", { hasText: typed }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await until(readRequest).toBe("");
}

async function typeRequest({ page }, readRequest) {
  await page.keyboard.type("Add returns ");
  await until(readRequest).toBe("Add returns ");
  await page.keyboard.type("to the shop");
}

async function checkReturnsReachHistory({ page, pick, panel }, agent) {
  const view = agent.settings.agentView;
  await page.locator(".activitybar [aria-label^=Trama] .badge-content", { hasText: "1" }).waitFor();
  await returnsInPanel(panel, agent, {
    // The command stores the open tabs first. The browser's own reload may lose one that was just opened.
    reload: () =>
      Promise.all([page.waitForEvent("load"), pick(">Developer: Reload Window", "Reload Window")]),
    shoot: (name) => shoot(page, `editor-${view}-${name}`),
  });
  expect(agent.noted("request")).toEqual(["Add returns to the shop"]);
  expect(agent.noted("instruction")[0]).toContain('the language "Dutch"');
  await until(() => agent.noted("pid").filter(isRunning)).toEqual([]);
}

async function checkUntrustedWorkspaceLaunchesNothing({ pick, panel }, agent) {
  await pick(">Trama: Open", "Trama: Open");
  await panel.getByRole("button", { name: /^Board/ }).click();
  await panel.getByRole("button", { name: "Scan" }).click();
  await panel.getByText("a workspace that you have not trusted").waitFor();
  await panel.getByRole("button", { name: "Approve" }).click();
  await panel.getByText("It is approved, but not scanned.").waitFor();
  expect(agent.noted("pid")).toEqual([]);
}

async function grantWorkspaceTrust({ page, pick }) {
  await closeActiveTab(page);
  await pick(">Workspaces: Manage Workspace Trust", "Manage Workspace Trust");
  await page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await page.locator(".workspace-trust-editor.trusted").waitFor();
  await page.locator(".monaco-modal-editor-block, .tab.active").locator(".codicon-close").first().click();
}

async function initializeWithChatAgent({ page, panel }, root) {
  await page.locator(".activitybar [aria-label^=Trama]").first().click();
  await page.getByRole("button", { name: "Initialize Project" }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Codex" }).click();
  await page.getByRole("button", { name: "OK" }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "The editor's chat" }).click();
  await until(() => existsSync(join(root, ".codex/hooks.json"))).toBe(true);
  await panel.getByRole("button", { name: "Import from Code" }).click();
  await panel.getByText(/the instruction is on the clipboard/).waitFor();
  await panel.getByRole("button", { name: "Copy the instruction" }).waitFor();
  await shoot(page, "editor-chat");
}

async function finishJobInTerminal({ page, pick, panel }, root) {
  const [{ id }] = (await openShop(root).trama.jobList()).jobs;
  await pick(">View: Toggle Terminal", "View: Toggle Terminal");
  await page.locator(".terminal-command-decoration").first().waitFor();
  // A notification covers the centre of the terminal for 10 s.
  await page.locator(".xterm-screen").click({ position: { x: 10, y: 10 } });
  await page.keyboard.type(`trama job done ${id} --summary Imported\n`);
  await panel.getByText("Imported").waitFor();
}

async function checkSkillsFollowRequirements({ page, pick }, root) {
  const fragment = ".trama/requirements/ui/colours.md";
  writeFiles(root, {
    [fragment]: "---\ndescription: Use for colours.\n---\n\n# Colours\n\n## General\n\n",
  });
  await pick(join(root, fragment), "colours.md");
  await page.locator(".view-line", { hasText: "General" }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("Buttons are green.");
  await page.keyboard.press("Control+s");
  const skill = join(root, ".agents/skills/trama-req-ui-colours/SKILL.md");
  await until(() => existsSync(skill) && readFileSync(skill, "utf8")).toContain("Buttons are green.");
}

describe.skipIf(missingForVsCode.length > 0)(
  "in VS Code, with no Node on the PATH",
  { timeout: 240_000 },
  () => {
    test("a request is saved whole, and an agent in a terminal takes it to History", async () => {
      const agent = scriptedAgent("terminal");
      const { root } = openShop();
      const session = await openShopWithAgent(root, agent);
      await session.pick("model/fulfilment/order.md", "order.md");
      await session.page.locator(".view-line", { hasText: "Draft" }).waitFor();
      const readRequest = await openDesignTab(session, root);
      await checkRequestIsSavedWhole(session, readRequest);
      await typeRequest(session, readRequest);
      await session.page.getByRole("button", { name: "Send Design Request" }).click();
      await checkReturnsReachHistory(session, agent);
    });

    test("an agent in a conversation starts only in a trusted workspace, and takes a request to History", async () => {
      const agent = scriptedAgent("conversation");
      const { root, propose } = openShop();
      await propose({ "checkout/cart.md": ["so far", "until now"] });
      const session = await openShopWithAgent(root, agent, { asksForTrust: true });
      await checkUntrustedWorkspaceLaunchesNothing(session, agent);
      await grantWorkspaceTrust(session);
      const readRequest = await openDesignTab(session, root);
      await typeRequest(session, readRequest);
      await until(readRequest).toBe("Add returns to the shop");
      await closeActiveTab(session.page);
      await checkReturnsReachHistory(session, agent);
    });

    test("a project is started, its skills follow the Requirements, and a chat agent has `trama`", async () => {
      const root = tempFolder();
      writeFiles(root, { "app.js": "" });
      const session = await openVsCode(root);
      await initializeWithChatAgent(session, root);
      await finishJobInTerminal(session, root);
      await checkSkillsFollowRequirements(session, root);
    });
  },
);
