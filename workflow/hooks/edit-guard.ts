import { posix } from "node:path";
import { isEditingTool, type HookCall } from "./hook-call.ts";
import { getNestedScript, splitShellCommands } from "./shell-commands.ts";

const GUARDED = /(?:^|\/)\.trama(?:\/?$|\/(?:model|requirements)(?:\/|$))/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

/** For a path of any platform. */
function pathFrom(cwd: string, path: string): string {
  const [base, rest] = [cwd, path].map((each) => each.replaceAll("\\", "/")) as [string, string];
  return /^(?:\/|\w:)/.test(rest) ? posix.normalize(rest) : posix.join(base, rest);
}

/** The plain ways in which a shell command writes a file. A guardrail needs no more. */
function writtenByShell(command: string, start: string): string[] {
  let cwd = start;
  return splitShellCommands(command).flatMap((words) => {
    const [program = "", ...rest] = words[0] === "git" ? words.slice(1) : words;
    if (program === "cd") cwd = pathFrom(cwd, rest[0] ?? "/");
    const nestedScript = getNestedScript(words);
    if (nestedScript !== undefined) return writtenByShell(nestedScript, cwd);
    const redirected = words.filter((word, at) => /^>>?$/.test(words[at - 1] ?? "") && word[0] !== "&");
    const isInPlace = /^(?:sed|perl)$/.test(program) && rest.some((word) => /^-\w*i|^--in-place/.test(word));
    const operands =
      isInPlace || /^(?:rm|mv|tee|touch|truncate)$/.test(program)
        ? rest
        : program === "cp"
          ? rest.slice(-1)
          : [];
    return [...redirected, ...operands].map((path) => pathFrom(cwd, path));
  });
}

export const EDIT_ADVICE =
  'The Model and the Requirements change only through a Proposal that the developer approves. Run `trama proposal new "<title>"` and `trama proposal edit <proposal> <file>`, and write to the copy that this prints. The skill trama-design has the rest.';

export function needsProposal({ tool, paths, command, cwd = "" }: HookCall): boolean {
  const patched = [...command.matchAll(PATCHED_FILE)].map(([, path = ""]) => path.trim());
  const isEditing = isEditingTool(tool);
  const isNear = command.includes("trama") || cwd.includes(".trama");
  return [
    ...[...patched, ...(isEditing ? paths : [])].map((path) => pathFrom(cwd, path)),
    ...(isNear && !isEditing ? writtenByShell(command, cwd) : []),
  ].some((path) => GUARDED.test(path));
}
