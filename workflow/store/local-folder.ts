import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { refuse } from "../refusal.ts";
import { realPathInside } from "./inside.ts";

/** What belongs to one working copy. It keeps itself out of git. */
export const LOCAL = ".trama/local";

export const isLocalPath = (path: string): boolean => path.startsWith(`${LOCAL}/`);

/** Makes sure that a folder in `LOCAL` exists, and gives its real path. */
export function localFolder(root: string, name: string): string {
  const folder = realPathInside(root, `${LOCAL}/${name}`);
  const ignoreFile = realPathInside(root, `${LOCAL}/.gitignore`);
  if (folder === undefined || ignoreFile === undefined) {
    return refuse(
      "outside-project",
      `\`${LOCAL}\` cannot be a folder inside the project.`,
      "Check that neither it nor `.trama` is a file or a link to elsewhere.",
    );
  }
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(root, LOCAL, ".gitignore"))) writeFileSync(ignoreFile, "*\n");
  return folder;
}
