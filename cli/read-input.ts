import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { UNREADABLE } from "../compiler/rules/unreadable-file.ts";
import { code } from "../compiler/wording.ts";
import { refuse } from "../workflow/refusal.ts";
import { readContent } from "../workflow/store/read-content.ts";
import type { Values } from "./command.ts";

export const readStandardInput = (): Promise<string> => text(process.stdin);

/** The value of `--input`: a JSON object, or `-` for one on standard input. */
export async function readInput(option: string): Promise<Values> {
  const json = option === "-" ? await readStandardInput() : option;
  let values: unknown;
  try {
    values = JSON.parse(json);
  } catch (error) {
    refuse("invalid-input", `\`--input\` is not valid JSON: ${(error as Error).message}.`);
  }
  if (typeof values === "object" && values !== null && !Array.isArray(values)) return values as Values;
  return refuse("invalid-input", "`--input` must be a JSON object.");
}

export function readTextFile(cwd: string, path: string): string {
  const file = resolve(cwd, path);
  if (!existsSync(file)) refuse("unknown-file", `There is no file ${code(path)}.`);
  const content = readContent(file);
  return typeof content === "string"
    ? content
    : refuse("not-text", `${code(path)} cannot be read. ${UNREADABLE[content.reason][0]}`);
}
