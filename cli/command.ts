import { join, relative, sep } from "node:path";
import type { Palette } from "../compiler/reports/text-report.ts";
import type { BrokenCard } from "../workflow/cards/card.ts";
import type { Operation, ResultOf } from "../workflow/operation.ts";
import {
  perform,
  rootFor,
  type CallOptions,
  type ProjectOptions,
  type Written,
} from "../workflow/perform.ts";
import { describeRefusal } from "./describe-refusal.ts";
import { highlight, list, paragraphs } from "./markdown.ts";

/** A command's arguments and options, by their names in camel case. */
export type Values = Readonly<Record<string, unknown>>;

export interface Session extends ProjectOptions, CallOptions {
  readonly cwd: string;
  readonly json: boolean;
  readonly paint: Palette;
}

export interface Reply {
  readonly json: object;
  /** What is printed unless `--json` was asked for, ready for the terminal. */
  readonly text: () => string;
  /** The exit code is 1. */
  readonly failed?: boolean;
  /** For standard error, beside the text. */
  readonly notice?: string;
}

export interface Command {
  /** The command's words, then its arguments: `task move <task> <column>`. */
  readonly usage: string;
  readonly summary: string;
  /** For `--help` and the reference page. */
  readonly details?: string;
  /** A value named `<n>` is a number, and `<name...>` may be repeated. */
  readonly options?: readonly (readonly [flags: string, help: string])[];
  /** It takes `--dry-run`. */
  readonly writes?: boolean;
  /** It takes `--input`. */
  readonly takesProse?: boolean;
  /** Command lines that work, in this order, in a copy of the example shop. */
  readonly examples: readonly string[];
  /** The one that it performs, if that is all it does. */
  readonly operation?: Operation;
  run(values: Values, session: Session): Reply | Promise<Reply>;
}

export interface CommandGroup {
  readonly title: string;
  readonly commands: readonly Command[];
}

export const ASKED_OPTION = [
  "--asked <words>",
  "from an agent: the developer's own words that decide this; kept on the card",
] as const;

export const MISSION_OPTION = ["--mission <id>", "which Mission (default: the only open one)"] as const;

export const PROPOSAL_OPTION = ["--proposal <id>", "with this Proposal applied"] as const;

export interface View {
  /** A path in the project, as the user's terminal would open it. */
  readonly link: (path: string) => string;
  readonly paint: Palette;
}

interface OperationCommand<O extends Operation> extends Omit<Command, "run" | "writes"> {
  readonly operation: O;
  /** Needed where the values are not the operation's input as they stand. */
  input?(values: Values, session: Session): Values;
  /** As Markdown. */
  render(result: ResultOf<O> & Written, view: View): string;
}

export function linkTo(root: string, cwd: string, path: string): string {
  const isNear = (cwd + sep).startsWith(root + sep) || root.startsWith(cwd + sep);
  return isNear ? relative(cwd, join(root, path)) : join(root, path);
}

export const viewOf = (root: string, { cwd, paint }: Session): View => ({
  paint,
  link: (path) => linkTo(root, cwd, path),
});

/** A command that performs one operation and shows its result. */
export function commandFor<O extends Operation>(command: OperationCommand<O>): Command {
  const { operation } = command;
  return {
    ...command,
    writes: "writes" in operation,
    async run(values, session) {
      const result = await perform(
        operation,
        withPlurals(command, command.input?.(values, session) ?? values),
        session,
      );
      const view = (): View => viewOf(rootFor(operation, session), session);
      const text = (): string =>
        highlight(
          paragraphs(result.dryRun && describeDryRun(result, view()), command.render(result, view())),
          session.paint,
        );
      const { valid = true, broken = [] } = result as { valid?: boolean; broken?: readonly BrokenCard[] };
      const error = valid
        ? undefined
        : {
            code: "invalid-model",
            message: "The Model has errors, so this answer may be incomplete.",
            hint: "Run `trama validate`.",
          };
      const notices = broken.map(({ code, path, line, message }) => ({
        code,
        message: `${view().link(path)}:${line} is left out. ${message}`,
      }));
      return {
        json: error ? { ...result, error } : result,
        text,
        failed: !valid || broken.some(({ code }) => code === "duplicate-card"),
        notice: [...notices, ...(error ? [error] : [])]
          .map((reason) => describeRefusal(reason, session.paint))
          .join("\n"),
      };
    },
  };
}

/** An option that may be repeated is singular, as in `--ref`; the operation takes the list as `refs`. */
function withPlurals({ options = [] }: Pick<Command, "options">, values: Values): Values {
  const repeated = options.flatMap(
    ([flags]) => /^--(ref|task|gap|source) <\w+\.\.\.>$/.exec(flags)?.[1] ?? [],
  );
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) =>
      repeated.includes(key) ? [`${key}s`, [value].flat()] : [key, value],
    ),
  );
}

const describeDryRun = ({ files = [] }: Written, { link }: View): string =>
  files.length === 0
    ? "Dry run: nothing was written."
    : `Dry run: nothing was written. The command would\n${list(files.map(({ action, path }) => `${action} ${link(path)}`))}\nand say:`;
