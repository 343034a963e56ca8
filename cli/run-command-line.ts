import { readFileSync, writeSync } from "node:fs";
import { answerHook } from "../workflow/hooks/answer-hook.ts";
import { runAnyCommand } from "./commands/all.ts";
import { runDrawingCommand } from "./commands/drawing.ts";
import { runModelCommand } from "./commands/model.ts";
import { firstWord, programFor } from "./first-word.ts";

const PROGRAMS = { model: runModelCommand, drawing: runDrawingCommand, cli: runAnyCommand };

export function runCommandLine(): void {
  const argv = process.argv.slice(2);
  const word = firstWord(argv);
  // A hook runs before every tool call, and has to exit with 0 whatever it is given.
  if (word === "hook" && !argv.includes("--help") && !argv.includes("-h")) {
    try {
      writeSync(
        1,
        answerHook(argv, () => readFileSync(0, "utf8")),
      );
    } finally {
      process.exit(0);
    }
  }
  // The output is out by then. Exiting at once skips the garbage collection that an idle Node starts.
  void PROGRAMS[programFor(word)](argv).then((exitCode) => process.exit(exitCode));
}
