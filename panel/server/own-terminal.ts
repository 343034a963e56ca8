import { spawn } from "node:child_process";
import { isatty } from "node:tty";
import type { Venue } from "../../workflow/agents/launch.ts";
import { refuse } from "../../workflow/refusal.ts";
import { ownCommand } from "../../workflow/shipped.ts";

/** For a browser's panel, an agent's terminal is the one that `trama open` runs in. */
export function ownTerminal(): Venue {
  if (!isatty(0) || !isatty(1)) return {};
  let holder: string | undefined;
  return {
    terminal(args, { title }) {
      if (holder !== undefined)
        refuse(
          "terminal-taken",
          `The terminal of \`trama open\` still shows the agent of “${holder}”.`,
          "End that agent, or launch this one with a command in another terminal.",
        );
      holder = title;
      const [program, ...first] = ownCommand();
      const free = (): void => (holder = undefined);
      spawn(program, [...first, ...args], { stdio: "inherit" })
        .on("exit", free)
        .on("error", free);
    },
  };
}
