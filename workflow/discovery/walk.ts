import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { stampOf } from "../store/list-files.ts";
import type { FileEntry } from "./file-hashes.ts";
import { isSecretPath } from "./secrets.ts";

export interface Walk {
  readonly files: FileEntry[];
  readonly skipped: { readonly path: string; readonly reason: "secret" | "link" | "unreadable" }[];
}

/** Later files win. */
const IGNORE_FILES = [".git/info/exclude", ".gitignore", ".ignore"];
const NEVER_LISTED = /(?:^|\/)(?:\.git|\.trama\/local)$/;

interface Rules {
  /** The length of the path that its patterns are relative to. */
  readonly base: number;
  readonly patterns: Ignore;
}

function rulesIn(folder: string, path: string, names: readonly string[]): Rules[] {
  const texts = IGNORE_FILES.filter((name) => names.includes(name.split("/")[0]!)).flatMap((name) => {
    try {
      return lstatSync(join(folder, name)).isFile() ? readFileSync(join(folder, name), "utf8") : [];
    } catch {
      return [];
    }
  });
  return texts.length === 0
    ? []
    : [
        {
          base: path.length,
          patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(texts.join("\n")),
        },
      ];
}

/** The nearest ignore file that has an opinion decides. */
function isIgnored(rules: readonly Rules[], path: string): boolean {
  for (const { base, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(base));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The project's files in path order, or those at or below `only`, ignored or not. It follows no link and enters no secret. */
export function walk(root: string, only?: readonly string[], onProgress?: (found: number) => void): Walk {
  const found: Walk = { files: [], skipped: [] };
  const isWanted = (path: string): boolean =>
    only?.some((start) => `${path}/`.startsWith(`${start}/`) || start.startsWith(`${path}/`)) ?? true;

  function visitFolder(folder: string, prefix: string, outer: readonly Rules[]): void {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    const rules = only
      ? outer
      : [
          ...rulesIn(
            folder,
            prefix,
            entries.map(({ name }) => name),
          ),
          ...outer,
        ];
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (
        NEVER_LISTED.test(path) ||
        !isWanted(path) ||
        isIgnored(rules, entry.isDirectory() ? `${path}/` : path)
      )
        continue;
      const file = join(folder, entry.name);
      try {
        if (isSecretPath(entry.name)) found.skipped.push({ path, reason: "secret" });
        else if (entry.isSymbolicLink()) found.skipped.push({ path, reason: "link" });
        else if (entry.isDirectory()) visitFolder(file, `${path}/`, rules);
        else if (entry.isFile()) found.files.push({ path, file, stamp: stampOf(lstatSync(file)) });
      } catch {
        found.skipped.push({ path, reason: "unreadable" });
      }
    }
    onProgress?.(found.files.length);
  }
  visitFolder(root, "", []);
  return found;
}
