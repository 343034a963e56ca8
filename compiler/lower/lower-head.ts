import type { File } from "../../language/generated/ast.ts";
import type { SyntaxTree } from "../../language/parse.ts";
import { tidyName } from "../../language/tidy.ts";
import type { Written } from "../document.ts";

export function lowerTitle(tree: SyntaxTree, file: File): Written | undefined {
  if (file.title === undefined) return undefined;
  return { text: tidyName(file.title), range: tree.rangeOf(file, "TITLE") };
}

/** Runs of prose that something else stood between become paragraphs of one description. */
export function joinProse(tree: SyntaxTree, runs: readonly (string | undefined)[]): string {
  let description = "";
  for (let index = 0; index < runs.length; index++) {
    const run = runs[index]!;
    if (run) description += description === "" ? tree.tidy(run) : `\n\n${tree.tidy(run)}`;
  }
  return description;
}
