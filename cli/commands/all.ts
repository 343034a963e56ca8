import { main } from "../main.ts";
import { commandGroups } from "./index.ts";

export const runAnyCommand = (argv: readonly string[]): Promise<number> => main(argv, commandGroups);
