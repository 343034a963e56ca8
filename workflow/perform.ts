import { randomInt } from "node:crypto";
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { callerOf } from "./caller.ts";
import type { Operation, Decision, ResultOf } from "./operation.ts";
import { parseInput } from "./parse-input.ts";
import type { Progress } from "./progress.ts";
import { Project } from "./project.ts";
import { Refusal, refuse } from "./refusal.ts";
import { planWrites, type PlannedWrite } from "./store/commit.ts";
import { findRoot, findUp, isFolder, isProject } from "./store/find-root.ts";
import { isLocalPath } from "./store/local-folder.ts";
import type { Snapshot } from "./store/snapshot.ts";
import { read, write } from "./store/store.ts";
import type { WarningListener } from "./warning.ts";

export interface ProjectOptions {
  /** The folder that holds `.trama/`. By default, the nearest one at or above `cwd`. */
  readonly root?: string | undefined;
  readonly cwd?: string | undefined;
  /** Marks the caller as an agent, and names it as the holder of its Tasks. By default, `TRAMA_AGENT` or a detected agent; null is the developer. */
  readonly as?: string | null | undefined;
  readonly onProgress?: Progress | undefined;
  /** Called when an interrupted change is set aside. By default, `process.emitWarning`. */
  readonly onWarning?: WarningListener | undefined;
}

export interface CallOptions {
  /** Decide everything and write nothing. */
  readonly dryRun?: boolean | undefined;
}

/** Added to the result of an operation that writes. */
export interface Written {
  readonly dryRun?: boolean;
  readonly files?: readonly { readonly path: string; readonly action: "create" | "update" | "delete" }[];
}

export function rootFor(
  operation: Pick<Operation, "createsProject">,
  { root, cwd = process.cwd() }: ProjectOptions,
): string {
  if (!operation.createsProject) return findRoot(cwd, root);
  const folder = resolve(cwd, root ?? ".");
  const above =
    operation.createsProject === "if there is none" && root === undefined
      ? findUp(folder, isProject)
      : undefined;
  if (above !== undefined) return findRoot(cwd, above);
  return isFolder(folder)
    ? realpathSync.native(folder)
    : refuse("no-folder", `There is no folder ${folder}.`, "Create it first.");
}

/** Never one that could be read as a number or as a short number. */
function newId(): string {
  const id = randomInt(36 ** 8)
    .toString(36)
    .padStart(8, "0");
  return /^.?\d+$|^\d+e\d+$|^0[box]/.test(id) ? newId() : id;
}

const isSystemError = (error: unknown): error is Error => error instanceof Error && "syscall" in error;

/** Runs an operation on a project. Every front end comes through here. */
export async function perform<O extends Operation>(
  operation: O,
  given: unknown,
  options: ProjectOptions & CallOptions,
): Promise<ResultOf<O> & Written> {
  const input = parseInput(operation.input(), given);
  const caller = callerOf(options.as);
  if (operation.first && !options.dryRun) await perform(operation.first, {}, options);
  let prepared: unknown;
  const run = (snapshot: Snapshot, isReadOnly = false): Decision<ResultOf<O> & object> => {
    const project = new Project(snapshot, { onProgress: options.onProgress, isReadOnly });
    const { result, writes } = operation.run({ project, caller, now: Date.now(), newId }, input, prepared);
    return { result: result as ResultOf<O> & object, writes: [...writes, ...project.numbering.writes()] };
  };

  try {
    const root = rootFor(operation, options);
    if (!operation.writes?.(input)) return await query(root, run, options);
    if (options.dryRun) {
      const { result, writes } = await read(root, run, options.onWarning);
      return { ...result, dryRun: true, files: describeWrites(planWrites(root, writes)) };
    }
    if (operation.prepare)
      prepared = await read(root, (snapshot) => {
        const project = new Project(snapshot, { onProgress: options.onProgress });
        return operation.prepare?.({ project, caller, now: Date.now(), newId }, input);
      });
    const { result, written } = await write(root, run, options.onWarning);
    if (operation.afterwards) await perform(operation.afterwards, {}, options);
    return { ...result, files: describeWrites(written) };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new Refusal(
      "file-system",
      `The file system refused: ${error.message}.`,
      "Check the permissions and the free space.",
    );
  }
}

/** An operation that only reads still has to write when it meets cards that have no short number yet. */
async function query<Result>(
  root: string,
  run: (snapshot: Snapshot, isReadOnly?: boolean) => Decision<Result>,
  { onWarning }: ProjectOptions,
): Promise<Result> {
  const { result, writes } = await read(root, run, onWarning);
  if (writes.length === 0) return result;
  try {
    return (await write(root, run, onWarning)).result;
  } catch (error) {
    if (!isSystemError(error) && !(error instanceof Refusal)) throw error;
    return (await read(root, (snapshot) => run(snapshot, true), onWarning)).result;
  }
}

const describeWrites = (writes: readonly PlannedWrite[]): Written["files"] =>
  writes
    .filter(({ path }) => !isLocalPath(path))
    .map(({ path, before, deletes }) => ({
      path,
      action: deletes ? "delete" : before === null ? "create" : "update",
    }));
