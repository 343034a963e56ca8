import { execa } from "execa";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import pidtree from "pidtree";
import type { Mode } from "./agent-commands.ts";

const PATIENCE_MS = 3000;
const LOOK_MS = 20;
const LAST_WORDS = 1500;

export interface Start {
  readonly program: string;
  readonly args: readonly string[];
  readonly mode: Mode;
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Where a headless agent's output goes. */
  readonly onOutput: (text: string) => void;
}

export interface Exit {
  /** As in "it …": nothing when it ended well. */
  readonly fault: string | undefined;
  readonly isInterrupted: boolean;
  readonly lastWords: string;
}

/** @internal */
export interface AgentProcess {
  readonly pid: number | undefined;
  readonly input: Writable | null;
  readonly output: Readable | null;
  readonly exit: Promise<Exit>;
  stop(): void;
}

/** @internal */
export function startAgentProcess({ program, args, mode, cwd, env, onOutput }: Start): AgentProcess {
  // In a group of its own, whatever it starts can be ended with it. A terminal's keys reach only our group.
  const hasGroup = mode !== "interactive" && process.platform !== "win32";
  const child = execa(program, args, {
    cwd,
    env,
    stdio: mode === "interactive" ? "inherit" : [mode === "acp" ? "pipe" : "ignore", "pipe", "pipe"],
    detached: hasGroup,
    buffer: false,
    reject: false,
  });
  let lastWords = "";
  const { pid } = child;
  const [input, output, errors] = [child.stdin, child.stdout, child.stderr] as [
    Writable | null,
    Readable | null,
    Readable | null,
  ];
  for (const stream of mode === "headless" ? [output, errors] : [errors])
    stream?.setEncoding("utf8").on("data", (text: string) => {
      lastWords = (lastWords + text).slice(-LAST_WORDS);
      if (mode === "headless") onOutput(text);
    });

  /** What to signal. An interactive agent shares our group, so what it has started is looked up when it is stopped. */
  let targets = hasGroup && pid !== undefined ? [-pid] : [];
  /** Gives whether anything was left to signal. */
  function signal(name: NodeJS.Signals | 0): boolean {
    targets = targets.filter((target) => {
      try {
        return process.kill(target, name);
      } catch {
        return false;
      }
    });
    return targets.length > 0;
  }

  async function end(root: number): Promise<void> {
    if (process.platform === "win32")
      return void execa("taskkill", ["/pid", String(root), "/t", "/f"], { reject: false });
    if (!hasGroup) targets = await pidtree(root, { root: true }).catch(() => [root]);
    signal("SIGTERM");
    for (const deadline = performance.now() + PATIENCE_MS; signal(0) && performance.now() < deadline;)
      await sleep(LOOK_MS);
    signal("SIGKILL");
  }

  let ending: Promise<void> | undefined;
  let isOver = false;
  child.nodeChildProcess.once("exit", () => {
    // What it leaves behind would keep its pipes open.
    if (!ending) signal("SIGKILL");
  });
  return {
    pid,
    input,
    output,
    exit: child.then(async ({ exitCode, signal, failed, code }) => {
      isOver = true;
      await ending;
      const how = signal
        ? `was killed by ${signal}`
        : exitCode === undefined
          ? `could not be started (${code ?? "no reason given"})`
          : `exited with code ${exitCode}`;
      return {
        fault: failed && exitCode !== 0 ? how : undefined,
        isInterrupted: signal === "SIGINT" || exitCode === 130,
        lastWords,
      };
    }),
    stop() {
      if (!isOver && pid !== undefined) ending ??= end(pid);
    },
  };
}
