import { format as prettify, type Options } from "prettier";
import { canonicalSpelling } from "./canonical-spelling.ts";
import { withLf } from "./line-endings.ts";
import type { FileKind } from "./line-lexer.ts";

/** Prettier does not always settle in one pass. */
const MOST_PASSES = 4;

/** Our spelling in Prettier's layout, such that neither changes it again; nothing if it never settles. It may mean something else: compare. */
export async function format(text: string, kind: FileKind, options: Options): Promise<string | undefined> {
  let current = withLf(text);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = await prettify(canonicalSpelling(current, kind), {
      ...options,
      parser: "markdown",
      plugins: [],
      endOfLine: "lf",
    });
    if (next === current) return current;
    current = next;
  }
  return undefined;
}
