import { isEditingTool, type HookCall } from "./hook-call.ts";
import { getNestedScript, splitShellCommands } from "./shell-commands.ts";

const TRAMA_EXECUTABLE = /(?:^|[\\/(`])trama(?:\.(?:cmd|cjs|exe)|@\S+)?$/;
/** Programs whose arguments are text, and a comment. */
const TEXT_PROGRAM = /^(?:echo|printf|grep|rg|#.*)$/;
const DECISION_COMMAND = /^(?:proposal (?:approve|reject|discard)|(?:drift|mission|knowledge) resolve)$/;
const NON_DECIDING_FLAG = /^(?:--autopilot|--dry-run|--help|-h)$/;
const AUTHORIZED_INPUT = /"(?:asked\\?"\s*:\s*\\?"\s*[^\s"\\]|autopilot\\?"\s*:\s*true)/;

export const DECISION_ADVICE =
  'This decision belongs to the developer. Ask them. Once they have decided, repeat the command with `--asked "<their words>"`.';

/** The value of `--name value` or `--name=value`. */
function getOptionValue(args: readonly string[], name: string): string | undefined {
  const index = args.findIndex((word) => word === name || word.startsWith(`${name}=`));
  if (index === -1) return undefined;
  return args[index] === name ? args[index + 1] : args[index]!.slice(name.length + 1);
}

/** Whether the arguments of `trama` are a decision regardless of the project's state. */
function isDecision(args: readonly string[]): boolean {
  const positionals = args.filter(
    (word, index) => !word.startsWith("-") && !/^--(?:root|as)$/.test(args[index - 1] ?? ""),
  );
  return (
    DECISION_COMMAND.test(positionals.slice(0, 2).join(" ")) ||
    getOptionValue(args, "--attestation") !== undefined ||
    /^human ?:/.test(getOptionValue(args, "--verifier") ?? "")
  );
}

function containsUnaskedDecision(script: string): boolean {
  return splitShellCommands(script).some((words) => {
    const nestedScript = getNestedScript(words);
    if (nestedScript !== undefined) return containsUnaskedDecision(nestedScript);
    const executableIndex = words.findIndex((word) => TRAMA_EXECUTABLE.test(word));
    if (executableIndex === -1 || TEXT_PROGRAM.test(words[0]!)) return false;
    const args = words.slice(executableIndex + 1);
    if (!isDecision(args) || args.some((word) => NON_DECIDING_FLAG.test(word))) return false;
    if (getOptionValue(args, "--input") !== undefined && AUTHORIZED_INPUT.test(script)) return false;
    return !getOptionValue(args, "--asked")?.trim();
  });
}

/** Whether a tool call runs a decision of the developer's without `--asked`. */
export const isUnaskedDecision = ({ tool, command }: HookCall): boolean =>
  command.includes("trama") && !isEditingTool(tool) && containsUnaskedDecision(command);
