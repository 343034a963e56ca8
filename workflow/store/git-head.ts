import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { findUp, isFolder } from "./find-root.ts";

/** The content of git's `HEAD` file, which names the branch or the detached commit. Empty outside a repository. */
export function readGitHead(root: string): string {
  const repository = findUp(root, (directory) => existsSync(join(directory, ".git")));
  if (repository === undefined) return "";
  try {
    const dotGit = join(repository, ".git");
    // In a linked worktree or a submodule, `.git` is a file that names the directory.
    const gitDirectory = isFolder(dotGit)
      ? dotGit
      : resolve(repository, readFileSync(dotGit, "utf8").replace("gitdir:", "").trim());
    return readFileSync(join(gitDirectory, "HEAD"), "utf8");
  } catch {
    return "";
  }
}
