import { join } from "node:path";
import type { Options } from "prettier";
import * as z from "zod/mini";
import { compile, overlay } from "../../compiler/compile.ts";
import { formatFile, type Formatted } from "../../compiler/format-file.ts";
import { withLf } from "../../language/line-endings.ts";
import { Lines } from "../../language/text-edits.ts";
import { sha256 } from "../discovery/file-hashes.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { perform, rootFor, type CallOptions, type ProjectOptions, type Written } from "../perform.ts";
import { installedFolders, requirementSkillWrites } from "../skill-writes.ts";
import { readCacheFile, writeCacheFile } from "../store/cache-file.ts";
import { prettierOptions } from "./prettier-options.ts";

// Prettier is asynchronous, so the texts are read, formatted with no lock held, and written if they are still the same.

/** Prettier takes tens of milliseconds for a file, so the hashes of the texts that it has laid out are kept. */
const FORMATTED = "formatted";

const readTexts = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project }) =>
    succeed({
      texts: project.model.sources.flatMap(({ path, role }) =>
        role.kind === "stray" ? [] : { path, text: project.textOf(`.trama/${path}`) },
      ),
      valid: project.isValid,
    }),
});

const writeTexts = defineOperation({
  input: () => z.array(z.object({ path: z.string(), before: z.string(), after: z.string() })),
  writes: always,
  run({ project }, files) {
    const texts = new Map(
      files
        .filter(({ path, before }) => project.textOf(`.trama/${path}`) === before)
        .map(({ path, after }) => [path, after]),
    );
    const { model, errors } = compile(overlay(project.model.sources, texts));
    const skills = requirementSkillWrites(
      project,
      model,
      errors.length === 0 ? installedFolders(project) : [],
    );
    return succeed({ written: [...texts.keys()] }, [
      ...[...texts].map(([path, text]) => ({ path: `.trama/${path}`, text })),
      ...skills.writes,
    ]);
  },
});

export interface FormatResult extends Written {
  /** The files that were laid out anew or, with `check`, would be. */
  readonly changed: readonly string[];
  /** The files that have to stay as they are. */
  readonly skipped: readonly { readonly path: string; readonly reason: string }[];
  readonly valid: boolean;
}

export async function format(
  input: { readonly check?: boolean },
  options: ProjectOptions & CallOptions,
): Promise<FormatResult> {
  const { check } = parseInput(z.strictObject({ check: z.optional(z.boolean()) }), input);
  const root = rootFor({}, options);
  const { texts, valid } = await perform(readTexts, {}, options);
  const known = new Set(readCacheFile(root, FORMATTED));
  const laidOut: string[] = [];
  const styles = await prettierOptions(texts.map(({ path }) => join(root, ".trama", path)));
  async function formatOnce(path: string, content: string, style: Options): Promise<Formatted> {
    const keyOf = (text: string): string => sha256(JSON.stringify([path, style, text]));
    const result = known.has(keyOf(content)) ? { text: content } : await formatFile(path, content, style);
    if ("text" in result) laidOut.push(keyOf(result.text));
    return result;
  }

  const files = [];
  const skipped = [];
  for (const [index, { path, text }] of texts.entries()) {
    options.onProgress?.("Formatting", index, texts.length);
    const result =
      text === undefined
        ? { reason: "It cannot be read as text." }
        : await formatOnce(path, withLf(text), styles[index]!);
    if ("reason" in result) skipped.push({ path: `.trama/${path}`, reason: result.reason });
    else if (result.text !== withLf(text!))
      files.push({ path, before: text!, after: new Lines(text!).withOwnEndings(result.text) });
  }
  if (!options.dryRun) writeCacheFile(root, FORMATTED, laidOut);
  const { written, ...effects } =
    check || files.length === 0
      ? { written: files.map(({ path }) => path) }
      : await perform(writeTexts, files, options);
  return { changed: written.map((path) => `.trama/${path}`), skipped, valid, ...effects };
}
