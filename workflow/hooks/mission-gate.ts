import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { forgetOldFiles } from "../forget-old-files.ts";
import { LOCAL, localFolder } from "../store/local-folder.ts";
import type { HookCall } from "./hook-call.ts";

// A file for each session says when its turn began, and whether it has tried `start` or `resume` since. Whether
// that worked is said by the command itself, because each assistant reports a failure in its own way.

const SUCCESS = "success";

/** Tools that touch nothing in the project, such as the one that asks the user for the perspective. */
const HARMLESS_TOOL =
  /^(?:ask|AskUser|AskQuestion|request_user_input|todo|write_todos|update_plan|report_intent|(?:activate_)?skill|ToolSearch)/i;
const OWN_SKILL = /(?:[\\/]skills[\\/]|^skill:\/\/)trama-/;
const TRAMA =
  /^\s*(?:cd [^;&|]+&&\s*)?(?:npx |npm exec (?:--no )?-- )?(?:\S*[\\/])?trama(?:\.cmd)?(?:\s+(?:--json|--(?:root|as)[ =]\S+))*\s+(start|resume|status|mission list|--version|-V|--help)(?:\s[^;&|<>`()\n]*)?$/;

export const GATE_ADVICE =
  'Start or resume a Mission first. `trama mission list` shows them: run `trama resume --mission <id>`, or ask the user for the perspective and run `trama start --goal "<their goal>" --perspective product_engineer|fde|mixed`. Give that command alone, with nothing chained to it.';

/** The words of a command line that is one call of `trama` and nothing else. */
const tramaWords = (command: string): string | undefined =>
  TRAMA.exec(
    command
      .replace(/'[^']*'|"(?:[^"\\$`]|\\[^]|\$(?!\())*"/g, "x")
      .replace(/\s+2>&1\s*$/, "")
      .trimEnd(),
  )?.[1];

const folderOf = (root: string): string => join(root, LOCAL, "gate");
const numbersIn = (file: string): number[] =>
  existsSync(file) ? readFileSync(file, "utf8").split(" ").map(Number) : [];

/** For `start` and `resume`. It costs a project without the gate one look. */
export function noteMissionTakenUp(root: string): void {
  if (existsSync(folderOf(root))) writeFileSync(join(localFolder(root, "gate"), SUCCESS), String(Date.now()));
}

/** Follows a session's turn, and gives whether this call has to wait for a Mission. */
export function isHeldAtGate(root: string, { moment, session, tool, command, paths }: HookCall): boolean {
  const name = `session-${session.replace(/[^\w-]/g, "_").slice(0, 100)}`;
  const save = (...numbers: number[]): void =>
    writeFileSync(join(localFolder(root, "gate"), name), numbers.join(" "));
  if (moment === "prompt") {
    save(Date.now(), 0);
    forgetOldFiles(folderOf(root));
    return false;
  }
  const [since = Date.now(), hasTried] = numbersIn(join(folderOf(root), name));
  const words = tramaWords(command);
  if (words === "start" || words === "resume") save(since, 1);
  const readsSkill = /read|view/i.test(tool) && paths.some((path) => OWN_SKILL.test(path));
  if (moment !== "before tool" || words !== undefined || readsSkill || HARMLESS_TOOL.test(tool)) return false;
  return !hasTried || (numbersIn(join(folderOf(root), SUCCESS))[0] ?? 0) < since;
}
