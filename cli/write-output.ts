import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { code } from "../compiler/wording.ts";
import { refuse } from "../workflow/refusal.ts";
import type { Session } from "./command.ts";
import { escapeControlCharacters } from "./escape-control-characters.ts";

/** An extension that implies a file format. The suffix of a name from `mktemp` is longer. */
const FORMAT_EXTENSION = /^\.(?!txt$|tmp$)[a-z][a-z\d]{0,5}$/;

/** Writes `text` to the path `out`, and returns what to print: that path, or `text` itself when `out` is absent. */
export function writeOutput(
  out: unknown,
  text: string,
  { cwd, dryRun }: Session,
  format: "svg" | "json",
): () => string {
  if (typeof out !== "string") return () => escapeControlCharacters(text, format === "svg" ? "xml" : format);
  const extension = extname(out).toLowerCase();
  if (extension !== `.${format}` && FORMAT_EXTENSION.test(extension))
    refuse(
      "usage",
      `\`--out\` has the extension ${code(extension)}, but this command writes only ${format.toUpperCase()}.`,
      `Use ${code(`${out.slice(0, -extension.length)}.${format}`)}.`,
    );
  if (dryRun) return () => `Would write ${out}`;
  mkdirSync(dirname(resolve(cwd, out)), { recursive: true });
  writeFileSync(resolve(cwd, out), text);
  return () => `Wrote ${out}`;
}
