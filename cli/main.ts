import { CommanderError } from "commander";
import { Refusal } from "../workflow/refusal.ts";
import { findRoot } from "../workflow/store/find-root.ts";
import { linkTo, type CommandGroup } from "./command.ts";
import { describeRefusal, type Reason } from "./describe-refusal.ts";
import { parseCommandLine } from "./program.ts";
import { readInput } from "./read-input.ts";
import { createProgress, paletteFor, print, printed, STDERR, STDOUT } from "./terminal.ts";
import { explainConsumedArgument, type ConsumedArgument } from "./variadic-options.ts";

const USAGE_CODES = ["usage", "invalid-input"];

/** Runs one command line and gives its exit code: 0 success, 1 the Model or the request is at fault, 2 usage. */
export async function main(argv: readonly string[], groups: readonly CommandGroup[]): Promise<number> {
  const onProgress = createProgress();
  let json = argv.some(
    (word, at) =>
      word === "--json" || word === "--format=json" || (word === "json" && argv[at - 1] === "--format"),
  );
  let root: string | undefined;
  let consumedArgument: ConsumedArgument | undefined;
  try {
    const invocation = parseCommandLine(argv, groups);
    const { command, values, globals } = invocation;
    consumedArgument = invocation.consumedArgument;
    const { input, dryRun, ...given } = values;
    root = globals.root;
    json = globals.json === true || given.format === "json";
    const reply = await command.run(
      typeof input === "string" ? { ...(await readInput(input)), ...given } : given,
      {
        root: globals.root,
        as: globals.as,
        cwd: process.cwd(),
        json,
        dryRun: dryRun === true,
        paint: paletteFor(STDOUT),
        onProgress,
        onWarning: (warning) =>
          print(STDERR, describeRefusal(warning, paletteFor(STDERR), String, "warning")),
      },
    );
    print(STDOUT, json ? JSON.stringify(reply.json, null, 2) : reply.text());
    if (!json) print(STDERR, reply.notice ?? "");
    return reply.failed ? 1 : 0;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const reason = explainConsumedArgument(reasonOf(error), consumedArgument);
    if (json) print(STDOUT, JSON.stringify({ error: reason }, null, 2));
    else if (!(error instanceof CommanderError && error.code === "commander.help"))
      print(STDERR, describeRefusal(reason, paletteFor(STDERR), linkFrom(root)));
    return USAGE_CODES.includes(reason.code) ? 2 : 1;
  } finally {
    await printed();
  }
}

const linkFrom =
  (root: string | undefined) =>
  (path: string): string =>
    linkTo(findRoot(process.cwd(), root), process.cwd(), path);

function reasonOf(error: unknown): Reason {
  if (error instanceof Refusal)
    return { code: error.code, message: error.message, hint: error.hint, ...error.details };
  if (error instanceof CommanderError) {
    const [problem = "", suggestion] = error.message.replace(/^error: /, "").split("\n");
    const message =
      error.code === "commander.help"
        ? "A command is missing."
        : `${problem.replace(/^./, (first) => first.toUpperCase()).replace(/\.$/, "")}.`;
    return { code: "usage", message, hint: suggestion?.slice(1, -1) ?? "Add `--help` to see the usage." };
  }
  const stack = process.env.TRAMA_DEBUG && error instanceof Error ? error.stack : undefined;
  const message = stack ?? (error instanceof Error ? error.message : String(error));
  if (error instanceof Error && "syscall" in error) return { code: "file-system", message };
  return {
    code: "internal",
    message,
    hint: "This is a bug in Trama. Set TRAMA_DEBUG=1 to see where, and report it.",
  };
}
