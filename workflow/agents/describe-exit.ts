import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { code } from "../../compiler/wording.ts";
import { MODEL_SETTINGS } from "../jobs/instruction.ts";
import type { Job } from "../jobs/job.ts";
import type { Exit } from "./agent-process.ts";

export function withLastWords(message: string, { lastWords }: Exit): string {
  const words = stripVTControlCharacters(lastWords).trim().split("\n").slice(-6).join("\n");
  return words === "" ? message : `${message} It said:\n\n${words.replace(/^/gm, "    ")}`;
}

/** `what` is as in "it …". */
export function describeFailure(program: string, { kind, model }: Job, what: string, exit: Exit): string {
  const setting = `the setting ${code(MODEL_SETTINGS[kind])}${kind === "run" ? ", or the design's own" : ""}`;
  const check = `Check that it is signed in and works by itself${model && `, and that it has the model ${code(model)} (${setting})`}.`;
  const advice = what.startsWith("was killed") ? "Launch it again." : `${check} Then launch it again.`;
  return withLastWords(`The agent ${code(basename(program))} ${what.replace(/\.$/, "")}. ${advice}`, exit);
}
