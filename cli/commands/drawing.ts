import { main } from "../main.ts";
import { showCommands } from "./show.ts";

/** Drawing loads enough without the other commands. */
export const runDrawingCommand = (argv: readonly string[]): Promise<number> =>
  main(argv, [{ title: "Drawing", commands: showCommands }]);
