import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { repository } from "../../scripts/definitions.ts";
import { CHROMIUM } from "./vscode-tools.ts";

/** It reaches nothing but this machine. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: CHROMIUM,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--disable-gpu",
      "--no-first-run",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });

/** Runs the built `trama open`. */
export async function servePanel(cwd: string, env) {
  const server = spawn(process.execPath, [join(repository, "dist/trama.cjs"), "open", "--no-browser"], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => void server.kill() };
}

export const shoot = (page, name: string) =>
  process.env.TRAMA_SCREENSHOTS &&
  page.screenshot({ path: join(process.env.TRAMA_SCREENSHOTS, `${name}.png`) });
