import { spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { atEnd } from "./at-end.ts";
import { launchChromium, shoot } from "./browser.ts";
import { tempFolder } from "./projects.ts";
import { CODE_SERVER, ENTRY } from "./vscode-tools.ts";
import { writeFiles } from "./write-files.ts";

const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoUpdate": false,
  "extensions.autoCheckUpdates": false,
  "workbench.enableExperiments": false,
  "json.schemaDownload.enable": false,
  "workbench.startupEditor": "none",
  "chat.disableAIFeatures": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "workbench.reduceMotion": "on",
  "terminal.integrated.gpuAcceleration": "off",
  "editor.accessibilitySupport": "off",
  "breadcrumbs.enabled": false,
  "editor.stickyScroll.enabled": false,
};

/** A real VS Code on a folder, with our `.vsix` installed. */
export async function openVsCode(folder: string, settings = {}, { asksForTrust = false } = {}) {
  const home = tempFolder();
  cpSync(process.env.TRAMA_TEST_EXTENSIONS, join(home, "extensions"), { recursive: true });
  writeFiles(home, { "user/User/settings.json": JSON.stringify({ ...SETTINGS, ...settings }) });
  const node = join(CODE_SERVER, "bin/node");
  const args = [
    ENTRY,
    "--user-data-dir",
    join(home, "user"),
    "--extensions-dir",
    join(home, "extensions"),
    "--builtin-extensions-dir",
    process.env.TRAMA_TEST_BUILT_IN_EXTENSIONS,
  ];
  const tools = join(home, "tools");
  mkdirSync(tools);
  for (const name of ["sh", "bash", "env", "ps"])
    if (existsSync(`/bin/${name}`)) symlinkSync(`/bin/${name}`, join(tools, name));
  const env = { PATH: tools, SHELL: "/bin/bash", HOME: home, EXTENSIONS_GALLERY: "{}" };

  const quiet = [
    "--disable-telemetry",
    "--disable-update-check",
    ...(asksForTrust ? [] : ["--disable-workspace-trust"]),
    "--disable-proxy",
  ];
  const server = spawn(node, [...args, "--bind-addr", "127.0.0.1:0", "--auth", "none", ...quiet], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  atEnd(() => void process.kill(-server.pid, "SIGKILL"));
  let url;
  for await (const line of createInterface(server.stdout))
    if ((url = /listening on (http\S+)/.exec(line)?.[1])) break;
  server.stdout.resume();

  const browser = await launchChromium();
  atEnd(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, reducedMotion: "reduce" });
  atEnd(() => shoot(page, "editor-last"));
  // Otherwise the server compresses its scripts for each page load.
  await page.setExtraHTTPHeaders({ "Accept-Encoding": "identity" });
  await page.goto(`${url}?folder=${encodeURIComponent(folder)}`);
  await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor({ timeout: 60_000 });

  await page.locator(".activitybar [aria-label^=Trama]").first().waitFor();
  // The palette lists the commands that are enabled when it opens. Ours depend on `isWorkspaceTrusted`, which a
  // workbench contribution of phase 3 (Restored) sets.
  await page.waitForFunction(
    () => performance.getEntriesByName("code/didCreateWorkbenchContributions/3").length,
  );

  /** Types into the palette, and takes the first row that has this text. */
  async function pick(typed: string, row: string) {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(typed);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first().click();
  }
  return { page, pick, panel: page.frameLocator("iframe.webview").frameLocator("#active-frame") };
}
