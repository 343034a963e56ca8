import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { cleanEnv, tempFolder } from "./projects.ts";
import { writeFiles } from "./write-files.ts";

export const until = (read: () => unknown) => expect.poll(read, { timeout: 20_000, interval: 50 });

export function isRunning(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The scripted agent, and the user's settings that choose it. */
export function scriptedAgent(view: "terminal" | "conversation", more = {}) {
  const folder = tempFolder();
  const last = view === "terminal" ? ["--model", "{model}", "{prompt}"] : ["--acp"];
  const settings = {
    agent: "custom",
    agentCommand: [process.execPath, join(import.meta.dirname, "scripted-agent.js"), folder, ...last],
    agentView: view,
    ...more,
  };
  writeFiles(folder, { "trama/settings.json": JSON.stringify(settings), "log.jsonl": "" });
  const noted = (key: string) =>
    readFileSync(join(folder, "log.jsonl"), "utf8")
      .split("\n")
      .flatMap((line) => (line && key in JSON.parse(line) ? [JSON.parse(line)[key]] : []));
  onTestFinished(() =>
    [...noted("parent"), ...noted("pid")].filter(isRunning).forEach((pid) => process.kill(pid, "SIGKILL")),
  );
  const set = (name: string) => writeFiles(folder, { [name]: "" });
  return {
    folder,
    settings,
    env: { ...cleanEnv, XDG_CONFIG_HOME: folder, XDG_STATE_HOME: folder },
    noted,
    set,
    unset: (name: string) => rmSync(join(folder, name)),
    /** While it is held, lets it finish one Task. */
    async step() {
      set("step");
      await until(() => existsSync(join(folder, "step"))).toBe(false);
    },
    kill: () => process.kill(noted("pid").at(-1), "SIGKILL"),
  };
}
