import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

export const repository = join(import.meta.dirname, "..");

const SOURCE_FOLDERS = [
  "language",
  "compiler",
  "skills",
  "diagram-sprotty",
  "workflow",
  "language-server",
  "cli",
  "scripts",
];
const BUNDLED_FOLDERS = [
  "skills/built-in",
  "examples/shop/.trama/model",
  "examples/shop/.trama/requirements",
];

const textOf = (path: string): string => readFileSync(join(repository, path), "utf8");

const filesIn = (folder: string): string[] =>
  readdirSync(join(repository, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(repository, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();

/** The constants that `workflow/build-info.ts` and `workflow/bundled-files.ts` declare, as source text. */
export function definitions(): Record<string, string> {
  const hash = createHash("sha256");
  for (const path of ["package.json", ...SOURCE_FOLDERS.flatMap(filesIn)]) hash.update(textOf(path));
  const { version } = JSON.parse(textOf("package.json")) as { version: string };
  return {
    TRAMA_VERSION: JSON.stringify(version),
    TRAMA_BUILD: JSON.stringify(hash.digest("hex").slice(0, 16)),
    TRAMA_BUNDLED_FILES: JSON.stringify(
      Object.fromEntries(BUNDLED_FOLDERS.flatMap(filesIn).map((path) => [path, textOf(path)])),
    ),
  };
}
