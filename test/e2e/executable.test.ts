import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { execa, execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { scriptedAgent } from "../support/agent.ts";
import { example, tempFolder } from "../support/projects.ts";

test.skipIf(process.config.variables.node_shared)(
  "the single executable launches an agent, formats and serves the panel, with no Node",
  { timeout: 180_000 },
  async () => {
    const executable = join(tempFolder(), "trama");
    execaSync(process.execPath, ["scripts/package-executable.ts", executable], {
      cwd: repository,
    });
    const options = { cwd: example("shop"), env: { ...scriptedAgent("conversation").env, PATH: "" } };
    expect(execaSync(executable, ["design", "Returns"], options).stdout).toContain("All as mapped.");
    expect(execaSync(executable, ["format", "--check"], options).exitCode).toBe(0);

    const server = execa(executable, ["open", "--no-browser"], { ...options, reject: false });
    onTestFinished(() => void server.kill());
    const [url] = await once(createInterface(server.stdout), "line");
    expect(await (await fetch(new URL("/app.css", url))).text()).toContain(".conversation");
  },
);
