import * as z from "zod/mini";
import { allRules } from "../../compiler/rules/index.ts";
import { NAME_KINDS, names } from "../../workflow/operations/names.ts";
import { parseInput } from "../../workflow/parse-input.ts";
import { perform } from "../../workflow/perform.ts";
import type { Command, Reply, Session } from "../command.ts";
import { argumentsOf, GLOBAL_OPTIONS, optionsOf, wordsOf } from "../program.ts";
import { printCompletions, printCompletionScript, type Candidates, type Slot } from "../shell-completion.ts";

const PRINTED: Reply = { json: {}, text: () => "" };

/** The values that an operation's schema lists for one of its inputs. */
function choicesOf({ operation }: Pick<Command, "operation">, name: string): string[] {
  const schema = operation && z.toJSONSchema(operation.input(), { io: "input", unrepresentable: "any" });
  const property = schema?.properties?.[name];
  return typeof property === "object" ? (property.enum ?? []).map(String) : [];
}

/** By the name of an option or argument, and that of its value; the first word says whose `id` it is. */
async function candidatesFor(
  command: Pick<Command, "operation" | "usage">,
  [name, value]: readonly [string, string],
  session: Session,
): Promise<Candidates> {
  if (/^(dir|file|log|path)$/.test(value)) return "file";
  if (name === "code") return allRules.map(({ code, severity }) => [code, severity]);
  const [word] = command.usage.split(" ");
  const isOwn = /^ids?$/.test(name) || (name === "ref" && (word === "state" || word === "event"));
  const subject = isOwn ? word : name === "requires" ? "proposal" : name.replace(/s$/, "");
  const kind = NAME_KINDS.find((each) => each === subject);
  if (!kind) return choicesOf(command, name).map((choice) => [choice, ""]);
  // An error would land in the middle of the line that is being typed.
  return perform(names, { kind }, session).then(
    (result) => result.names,
    () => [],
  );
}

function slotOf(
  command: Pick<Command, "operation" | "usage">,
  [written, help]: readonly [string, string],
  session: Session,
): Slot {
  const [name = "", value = written.startsWith("-") ? undefined : name] = written.match(/\w[\w-]*/g) ?? [];
  return {
    name,
    help,
    isRepeated: written.includes("..."),
    candidates: value === undefined ? undefined : () => candidatesFor(command, [name, value], session),
  };
}

export const completionCommands = (allCommands: () => readonly Command[]): Command[] => [
  {
    usage: "completion <shell>",
    summary: "Print the script that completes commands, Machines and cards in bash, zsh, fish or powershell",
    details: [
      "Add a line to the shell's start-up file. In bash (with its package bash-completion) and zsh (after `compinit`):",
      "`source <(trama completion bash)`, or `zsh`. In fish: `trama completion fish | source`.",
      "In PowerShell: `trama completion powershell | Out-String | Invoke-Expression`.",
      "A name that needs quotes, such as one with a space, is not offered.",
    ].join(" "),
    examples: ["trama completion zsh"],
    run(values) {
      const schema = z.object({ shell: z.enum(["bash", "zsh", "fish", "powershell"]) });
      printCompletionScript(parseInput(schema, values).shell);
      return PRINTED;
    },
  },
  {
    usage: "complete [words...]",
    summary: "Print what the last word may become; the script of `completion` calls this",
    examples: ["trama complete -- machine or"],
    async run({ words = [] }, session) {
      const typed = words as string[];
      const root = typed.slice(0, -1).find((_, at) => typed[at - 1] === "--root");
      const slots = (command: Pick<Command, "usage">, written: readonly (readonly [string, string])[]) =>
        written.map((each) => slotOf(command, each, { ...session, root }));
      await printCompletions(
        [
          { words: [], summary: "", options: slots({ usage: "" }, GLOBAL_OPTIONS), arguments: [] },
          ...allCommands().map((command) => ({
            words: wordsOf(command),
            summary: command.summary,
            options: slots(command, optionsOf(command)),
            arguments: slots(
              command,
              argumentsOf(command).map((argument) => [argument, ""]),
            ),
          })),
        ],
        typed,
      );
      return PRINTED;
    },
  },
];
