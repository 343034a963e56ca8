import type * as z from "zod/mini";
import type { Caller } from "./caller.ts";
import type { Project } from "./project.ts";
import type { Write } from "./store/write.ts";

export interface Context {
  /** @internal Left out of the SDK's types, which would otherwise need Node's. */
  readonly project: Project;
  readonly caller: Caller;
  readonly now: number;
  readonly newId: () => string;
}

export interface Decision<Result> {
  readonly result: Result;
  readonly writes: readonly Write[];
}

/** One thing that can be asked of a project. It touches no disk, prints nothing and knows no exit code. */
export interface Operation<
  Schema extends z.ZodMiniType = z.ZodMiniType,
  Result = unknown,
  Prepared = unknown,
> {
  /** A function, so that starting the program builds only the schema that it needs. */
  input(): Schema;
  /** Whether it may write, and so has to run under the project's lock. */
  writes?(input: z.output<Schema>): boolean;
  /** It needs no project: it starts one where it is run, always or if there is none above. */
  readonly createsProject?: "always" | "if there is none";
  /** An operation without input that is performed first, to bring the project up to date. */
  readonly first?: Operation;
  /** One that is performed afterwards, on what this one wrote. */
  readonly afterwards?: Operation;
  /** Slow, read-only work that is done before the lock is taken. The project may change before `run` gets its result. */
  prepare?(context: Context, input: z.output<Schema>): Prepared;
  run(context: Context, input: z.output<Schema>, prepared?: Prepared): Decision<Result>;
}

export type InputOf<O extends Operation> = z.input<ReturnType<O["input"]>>;
export type ResultOf<O extends Operation> = ReturnType<O["run"]>["result"];

export const defineOperation = <Schema extends z.ZodMiniType, Result, Prepared>(
  operation: Operation<Schema, Result, Prepared>,
): Operation<Schema, Result> => operation;

export const succeed = <Result>(result: Result, writes: readonly Write[] = []): Decision<Result> => ({
  result,
  writes,
});

export const always = (): boolean => true;
