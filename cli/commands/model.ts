import { main } from "../main.ts";
import { checkCommands } from "./check.ts";
import { exploreCommands } from "./explore.ts";

/** The commands that only read the Model are the most called, so they are a smaller program of their own. */
export const runModelCommand = (argv: readonly string[]): Promise<number> =>
  main(argv, [{ title: "Model", commands: [...checkCommands, ...exploreCommands] }]);
