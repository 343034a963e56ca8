import { createReadStream, statSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import * as z from "zod/mini";
import { LogChecker } from "../../compiler/conformance/log-checker.ts";
import { code } from "../../compiler/wording.ts";
import { Changes } from "../changes.ts";
import { flag } from "../input-fields.ts";
import { defineOperation, succeed } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { perform, type CallOptions, type ProjectOptions } from "../perform.ts";
import { expectValid } from "../expect-valid.ts";
import { refuse } from "../refusal.ts";
import { realPathInside } from "../store/inside.ts";
import { COVERAGE } from "./coverage.ts";
import { fileDivergence } from "./file-divergence.ts";
import { readLines } from "./read-lines.ts";

export interface TraceInput {
  /** A file's path; or the log itself, in pieces of any size. */
  readonly log: string | AsyncIterable<Uint8Array | string> | readonly string[];
  readonly fileDrifts?: boolean | undefined;
}

const isLog = (log: unknown): boolean =>
  typeof log === "string" ||
  (typeof log === "object" && log !== null && (Symbol.asyncIterator in log || Symbol.iterator in log));

const createInputSchema = () =>
  z.strictObject({
    log: z.custom<TraceInput["log"]>(isLog, "must be a file path, a stream or an array of strings"),
    fileDrifts: flag(),
  });

/** The log's name in a Drift, which is committed and so must not hold a path outside the project. */
function getLogName(root: string, file: string): string {
  const realPath = realPathInside(root, file);
  return realPath === undefined ? basename(file) : relative(root, realPath).replaceAll(sep, "/");
}

/** More than this says that the log or the Model is the wrong one. */
const MOST_DRIFTS = 50;

const startChecking = defineOperation({
  input: () => z.strictObject({}),
  run({ project }) {
    expectValid(project, "a log cannot be checked against it");
    // Coverage needs them all, and the log may take longer to read than the files stay as they are.
    for (const machine of project.model.machines.values()) machine.document();
    return succeed({ checker: new LogChecker(project.model) });
  },
});

/** Checks a log against the Model, and remembers its coverage for the diagram. */
export async function trace(input: TraceInput, options: ProjectOptions & CallOptions) {
  const { log, fileDrifts } = parseInput(createInputSchema(), input);
  const file = typeof log === "string" ? resolve(options.cwd ?? ".", log) : undefined;
  const stats = file === undefined ? undefined : statSync(file, { throwIfNoEntry: false });
  if (typeof log === "string" && (!stats || stats.isDirectory()))
    refuse("unknown-file", `There is no file ${code(log)}.`);
  const { checker } = await perform(startChecking, {}, options);
  await readLines(
    file === undefined ? log : createReadStream(file, { highWaterMark: 2 ** 18 }),
    checker,
    (bytes) =>
      options.onProgress?.(
        "Checking the log, MiB",
        bytes >>> 20,
        Math.ceil((stats?.size ?? bytes) / 2 ** 20),
      ),
  );
  const result = checker.result();
  if (fileDrifts && result.divergences.length > MOST_DRIFTS)
    refuse(
      "too-many-drifts",
      `The log diverges in more than ${MOST_DRIFTS} ways.`,
      "Check it without `--file-drifts`: is it this Model's log?",
    );

  const record = defineOperation({
    input: () => z.strictObject({}),
    // Otherwise it counts as reading, which also works where nothing can be written.
    writes: () => fileDrifts,
    run(context) {
      const changes = new Changes(context);
      const seen = Map.groupBy(result.coverage.seen, ({ machine }) => machine);
      const pairs = (id: string) => (seen.get(id) ?? []).map(({ ref, to }): [string, string] => [ref, to]);
      if (!options.dryRun)
        changes.update(COVERAGE, () =>
          Object.fromEntries(result.coverage.machines.map((id) => [id, pairs(id)])),
        );
      const name =
        fileDrifts && file !== undefined ? getLogName(context.project.files.root, file) : "the log";
      const drifts = fileDrifts
        ? result.divergences
            .filter(({ doubtful }) => !doubtful)
            .map((divergence) => ({
              line: divergence.line,
              ...fileDivergence(changes, divergence, { name, seen: result.coverage.seen }),
            }))
        : [];
      return succeed({ drifts }, changes.writes);
    },
  });
  return { ...result, ...(await perform(record, {}, options)) };
}
