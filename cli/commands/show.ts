import { openBrowser } from "../../panel/server/open-browser.ts";
import { serve } from "../../panel/server/serve.ts";
import { diagramSvg, SIMPLIFIED_NOTICE } from "../../workflow/diagram-svg.ts";
import { rootFor } from "../../workflow/perform.ts";
import { errorCode, refuse } from "../../workflow/refusal.ts";
import { PROPOSAL_OPTION, type Command } from "../command.ts";
import { lines } from "../markdown.ts";
import { print, STDOUT } from "../terminal.ts";
import { writeOutput } from "../write-output.ts";

export const showCommands: Command[] = [
  {
    usage: "open",
    summary: "Show the diagram and the Board in a browser, until interrupted",
    details: "It prints its address on one line. See [The panel](panel.md).",
    options: [
      ["--port <n>", "on 127.0.0.1 (default: any free one)"],
      ["--no-browser", "only print the address"],
    ],
    examples: [],
    async run({ port = 0, browser }, session) {
      if (typeof port !== "number" || !Number.isInteger(port) || port < 0 || port > 65_535)
        return refuse("usage", "`--port` takes a number up to 65535.");
      // Where there is no project yet, the panel offers to start one.
      const url = await serve(rootFor({ createsProject: "if there is none" }, session), port).catch(
        (error: unknown) => {
          if (errorCode(error) === "EADDRINUSE")
            refuse("port-taken", `Port ${port} is in use.`, "Choose another, or leave `--port` out.");
          throw error;
        },
      );
      print(STDOUT, session.json ? JSON.stringify({ url }) : url);
      if (browser) void openBrowser(url);
      return new Promise(() => undefined);
    },
  },
  {
    usage: "diagram [ref]",
    summary: "Draw the System, a Feature or a Machine as an SVG file that needs nothing else",
    options: [
      ["--out <file>", "where to write it (default: standard output)"],
      PROPOSAL_OPTION,
      ["--dark", "in the dark theme"],
    ],
    writes: true,
    examples: ["trama diagram order --out order.svg"],
    async run({ out, ...input }, session) {
      const { svg, ...result } = await diagramSvg(input, session);
      const path = typeof out === "string" ? out : undefined;
      const notice = lines(
        result.isSimplified && SIMPLIFIED_NOTICE,
        !result.valid && "The Model has errors, so this may be incomplete: run `trama validate`.",
      );
      return {
        json: { ...result, ...(path === undefined ? { svg } : { path }) },
        text: writeOutput(out, svg, session, "svg"),
        failed: !result.valid,
        notice,
      };
    },
  },
];
