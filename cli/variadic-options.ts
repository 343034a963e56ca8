import type { Command as Parser } from "commander";
import { code, codeList } from "../compiler/wording.ts";
import type { Reason } from "./describe-refusal.ts";

/** A positional argument that has no value, and a variadic option that may have consumed it. */
export interface ConsumedArgument {
  readonly name: string;
  readonly flag: string;
  readonly values: readonly string[];
}

export function findConsumedArgument(parser: Parser, argv: readonly string[]): ConsumedArgument | undefined {
  const name = parser.registeredArguments[parser.args.length]?.name();
  const option = parser.options
    .filter(({ variadic }) => variadic)
    .map((candidate) => ({
      flag: candidate.long!,
      values: (parser.getOptionValue(candidate.attributeName()) ?? []) as string[],
    }))
    .filter(
      ({ flag, values }) => values.length > argv.filter((word) => word.split("=", 1)[0] === flag).length,
    )
    .sort((first, second) => argv.lastIndexOf(first.flag) - argv.lastIndexOf(second.flag))
    .at(-1);
  return name === undefined || !option ? undefined : { name, ...option };
}

/**
 * Adds the cause to a refusal for a missing argument. The last value is not used as that argument, because
 * `task new --ref cart order` would then create a Task titled "order".
 */
export function explainConsumedArgument(reason: Reason, consumed: ConsumedArgument | undefined): Reason {
  if (!consumed || reason.code !== "invalid-input" || !reason.message.includes(code(consumed.name)))
    return reason;
  const { name, flag, values } = consumed;
  return {
    ...reason,
    message: `${reason.message} ${code(flag)} takes every value up to the next option, and took ${codeList(values)}.`,
    hint: `Put ${code(name)} before ${code(flag)}, or last, after \`--\`.`,
  };
}
