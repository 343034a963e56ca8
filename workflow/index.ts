// The SDK.
import * as z from "zod/mini";
import { launch, type JobInput, type Launched } from "./agents/launch.ts";
import { diagramSvg, type SvgInput } from "./diagram-svg.ts";
import { format, type FormatResult } from "./format/format.ts";
import { assessByTrama, type MechanismInput } from "./missions/assess-by-trama.ts";
import type { InputOf, Operation, ResultOf } from "./operation.ts";
import * as operations from "./operations/index.ts";
import { parseInput } from "./parse-input.ts";
import { perform, rootFor, type CallOptions, type ProjectOptions, type Written } from "./perform.ts";
import { ask, type AskInput, type AskResult } from "./questions/ask.ts";
import { attend } from "./questions/attendance.ts";
import { trace, type TraceInput } from "./trace/trace.ts";

export type { Problem } from "../compiler/reports/problem.ts";
export { version } from "./build-info.ts";
export { setProfile } from "./missions/profile.ts";
export { explain, listRules } from "./rules.ts";
export type { CallOptions, ProjectOptions } from "./perform.ts";
export { Refusal } from "./refusal.ts";
export type { Warning } from "./warning.ts";

type Method<O extends Operation> = (
  ...call: object extends InputOf<O>
    ? [input?: InputOf<O>, options?: CallOptions]
    : [input: InputOf<O>, options?: CallOptions]
) => Promise<ResultOf<O> & Written>;

/** A method for each operation. Each gives what the command's `--json` prints, or rejects with a `Refusal`. */
export type Trama = { readonly [Name in keyof typeof operations]: Method<(typeof operations)[Name]> } & {
  format(input?: { readonly check?: boolean }, options?: CallOptions): Promise<FormatResult>;
  diagramSvg(input?: SvgInput, options?: CallOptions): ReturnType<typeof diagramSvg>;
  trace(input: TraceInput, options?: CallOptions): ReturnType<typeof trace>;
  assessByTrama(input: MechanismInput, options?: CallOptions): ReturnType<typeof assessByTrama>;
  /** Puts a round of questions to the developer, and waits for the answers. */
  ask(input: AskInput, options?: CallOptions): Promise<AskResult>;
  /** Starts the user's agent in the background. `jobList` tells how it gets on. */
  launch(input: JobInput, options?: CallOptions): Promise<Launched>;
  /** Says that this program shows questions to the developer, until the function that it returns is called. */
  attend(): () => void;
};

/** Strict, so that a misspelt `dryRun` does not write. A call may also override the project's options. */
const createCallSchema = () =>
  z.object({
    input: z.looseObject({}),
    options: z.strictObject({
      dryRun: z.optional(z.boolean()),
      root: z.optional(z.string()),
      cwd: z.optional(z.string()),
      as: z.nullish(z.string()),
      onProgress: z.optional(z.unknown()),
      onWarning: z.optional(z.unknown()),
    }),
  });

/** Holds nothing open: every call sees the project as it is then. */
export function openProject(where: string | ProjectOptions = {}): Trama {
  const project = typeof where === "string" ? { root: where } : where;
  const createMethod =
    <Input, Result>(run: (input: Input, options: ProjectOptions & CallOptions) => Promise<Result>) =>
    async (input = {} as Input, options: CallOptions = {}): Promise<Result> => {
      parseInput(createCallSchema(), { input, options });
      return run(input, { ...project, ...options });
    };
  const methods = Object.entries<Operation>(operations).map(([name, operation]) => [
    name,
    createMethod((input, options) => perform(operation, input, options)),
  ]);
  return {
    ...(Object.fromEntries(methods) as Trama),
    format: createMethod(format),
    diagramSvg: createMethod(diagramSvg),
    ask: createMethod(ask),
    trace: createMethod(trace),
    assessByTrama: createMethod(assessByTrama),
    launch: createMethod(launch),
    attend: () => attend(rootFor({}, project)),
  };
}
