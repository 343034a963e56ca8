import { isMap, parseDocument } from "yaml";

export type FrontMatter =
  | { readonly fields: Readonly<Record<string, unknown>> }
  | { readonly fault: string; readonly offset: number };

/** Reads the YAML between the lines of dashes. Numbers stay text, so that an ID such as `0012` or `1e345678` survives. */
export function readFrontMatter(yaml: string): FrontMatter {
  const document = parseDocument(yaml, {
    prettyErrors: false,
    schema: "failsafe",
    customTags: ["null", "bool"],
    uniqueKeys: false,
    logLevel: "silent",
  });
  const [error] = document.errors;
  if (error) return { fault: error.message, offset: error.pos[0] };
  // The library's own check for repeated keys is quadratic.
  const keys = new Set<string>();
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    if (keys.has(String(key)))
      return { fault: `The key \`${String(key)}\` is repeated`, offset: key.range[0] };
    keys.add(String(key));
  }
  try {
    const fields: unknown = document.toJS() ?? {};
    if (typeof fields === "object" && !Array.isArray(fields))
      return { fields: fields as Record<string, unknown> };
    return { fault: "It is not a list of `key: value` lines", offset: 0 };
  } catch (error) {
    return { fault: (error as Error).message, offset: 0 };
  }
}
