import { Command as Parser } from "commander";
import { version } from "../workflow/build-info.ts";
import type { Command, CommandGroup, Values } from "./command.ts";
import { firstWord } from "./first-word.ts";
import { print, STDERR, STDOUT } from "./terminal.ts";
import { findConsumedArgument, type ConsumedArgument } from "./variadic-options.ts";

export interface Invocation {
  readonly command: Command;
  readonly values: Values;
  readonly globals: { readonly root?: string; readonly as?: string; readonly json?: boolean };
  readonly consumedArgument: ConsumedArgument | undefined;
}

export const GLOBAL_OPTIONS = [
  ["--root <dir>", "the folder that holds .trama/ (default: the nearest one upward)"],
  [
    "--as <holder>",
    "call as an agent, which holds Tasks under this name (default: TRAMA_AGENT, or a detected agent)",
  ],
  ["--json", "print one JSON document"],
] as const;

export const optionsOf = ({ options = [], writes, takesProse }: Command): (readonly [string, string])[] => [
  ...options,
  ...(takesProse
    ? [["--input <json>", "take the values from a JSON object, or from standard input with -"] as const]
    : []),
  ...(writes ? [["--dry-run", "show what would be written, and write nothing"] as const] : []),
];

export const wordsOf = ({ usage }: Command): string[] =>
  usage.split(" ").filter((word) => /^[a-z]/.test(word));

export const argumentsOf = ({ usage }: Command): string[] =>
  usage.split(" ").filter((word) => /^[<[]/.test(word));

/** Reads a command line. Throws commander's error on wrong usage, and after it has printed help or the version. */
export function parseCommandLine(argv: readonly string[], groups: readonly CommandGroup[]): Invocation {
  const program = new Parser("trama")
    .description("Map an app as state machines in Markdown, check the map, and keep a coding agent on it.")
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => print(STDOUT, text),
      writeErr: (text) => print(STDERR, text),
      outputError: () => undefined,
    });
  for (const [flags, help] of GLOBAL_OPTIONS) program.option(flags, help);

  let invocation: Invocation | undefined;
  // Only help, and the search for the nearest name, need the commands that were not named.
  const word = firstWord(argv);
  const isNamed = ({ usage }: Command): boolean => usage.split(" ", 1)[0] === word;
  const isKnown = groups.some(({ commands }) => commands.some(isNamed));
  for (const { title, commands } of groups) {
    for (const command of isKnown ? commands.filter(isNamed) : commands) {
      const parser = addCommand(program, command, title);
      parser.action(() => {
        const named = parser.registeredArguments.map(
          (argument, index) => [argument.name(), parser.processedArgs[index]] as const,
        );
        const given = named.filter(
          ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
        );
        invocation = {
          command,
          values: { ...Object.fromEntries(given), ...parser.opts() },
          globals: program.opts(),
          consumedArgument: findConsumedArgument(parser, argv),
        };
      });
    }
  }
  program.parse(argv, { from: "user" });
  return invocation!;
}

function addCommand(program: Parser, command: Command, group: string): Parser {
  let parser = program;
  for (const word of wordsOf(command)) {
    const parent = parser;
    parser = parent.commands.find((other) => other.name() === word) ?? parent.command(word);
    if (parent === program) parser.helpGroup(parser.helpGroup() || `${group}:`);
    // A word that only groups commands is summed up by theirs.
    if (parent !== program && parent.description() === "")
      parent.summary(parent.commands.map((each) => each.name()).join(", "));
  }
  // The operation's schema reports a missing argument when `--input` may supply it or a variadic option may consume it.
  const isCheckedBySchema = command.takesProse ?? command.options?.some(([flags]) => flags.endsWith("...>"));
  for (const argument of argumentsOf(command))
    parser.argument(isCheckedBySchema ? argument.replace(/^<(.*)>$/, "[$1]") : argument);
  for (const [flags, help] of optionsOf(command)) {
    if (flags.endsWith("<n>")) parser.option(flags, help, Number);
    else parser.option(flags, help);
  }
  const examples = (): string =>
    command.examples.length === 0
      ? ""
      : `\nExamples:\n${command.examples.map((line) => `  ${line}`).join("\n")}`;
  return parser
    .summary(command.summary)
    .description([command.summary, command.details].join("\n\n").trim())
    .addHelpText("after", examples);
}
