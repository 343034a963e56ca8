import { posix } from "node:path";
import { codeList } from "../../compiler/wording.ts";
import type { Warning } from "../warning.ts";
import { bytesAt, decodeContent, type Journal, type JournalFile } from "./journal.ts";
import { isLocalPath, LOCAL } from "./local-folder.ts";

/** Holds a directory for each interrupted change that could not be finished, until the user deletes it. */
export const SET_ASIDE_DIRECTORY = `${LOCAL}/set-aside`;
export const SET_ASIDE_CODE = "change-set-aside";
/** In such a directory. Its first two lines are the warning's message and hint. */
export const SET_ASIDE_INDEX = "README.txt";

export interface SetAsidePlan {
  /** They restore the files that the change has written, and save its new content. Null deletes a file. */
  readonly writes: readonly { readonly path: string; readonly text: Buffer | null }[];
  readonly warning: Warning;
}

const listPaths = (files: readonly JournalFile[]): string => codeList(files.map(({ path }) => path));

const readNewContent = ({ newContent, staged }: JournalFile): Buffer | undefined =>
  decodeContent(newContent) ?? (staged === null ? undefined : bytesAt(staged));

/** Plans the rollback of a journal that has a conflict. A file that something else has changed is not written. */
export function planSetAside({ generation, files, conflict }: Journal): SetAsidePlan {
  const directory = `${SET_ASIDE_DIRECTORY}/${generation}`;
  const applied = files.filter(({ status }) => status === "applied");
  // A journal of format version 1 has no old content, so its applied files stay, and the pending ones follow.
  const isIrreversible =
    applied.some(({ oldContent, path }) => oldContent === undefined && !isLocalPath(path)) &&
    !files.some(({ status }) => status === "reverted");
  const projectWrites = isIrreversible
    ? files
        .filter(({ status }) => status === "pending")
        .map((file) => ({ path: file.path, text: readNewContent(file) ?? null }))
    : applied
        .filter(({ oldContent }) => oldContent !== undefined)
        .map(({ path, oldContent }) => ({ path, text: decodeContent(oldContent) ?? null }));

  const projectFiles = files.filter(({ path }) => !isLocalPath(path));
  const changed = projectFiles.filter(({ status }) => status !== "pending" && status !== "applied");
  const cause =
    conflict === "branch" ? "another git branch is checked out" : `${listPaths(changed)} changed since`;
  const message = isIrreversible
    ? `An interrupted change was finished except for ${listPaths(changed)}, which changed since. Its version is set aside in \`${directory}\`.`
    : `An interrupted change was not applied, because ${cause}. It is set aside in \`${directory}\`.`;
  const hint = "Repeat the command or copy the files that you need, then delete that directory.";

  // The names are flat, because a nested `.trama` directory would be taken for a project.
  const copies = projectFiles.map((file, index) => ({
    file,
    name: `${index}-${posix.basename(file.path)}`,
    text: readNewContent(file),
  }));
  const indexLines = copies.map(
    ({ file, name, text }) => `${file.path}: ${text ? name : file.deletes ? "(deleted)" : "(no copy)"}`,
  );
  return {
    writes: [
      ...projectWrites,
      ...copies.flatMap(({ name, text }) => (text ? [{ path: `${directory}/${name}`, text }] : [])),
      {
        path: `${directory}/${SET_ASIDE_INDEX}`,
        text: Buffer.from([message, hint, "", ...indexLines, ""].join("\n")),
      },
    ],
    warning: { code: SET_ASIDE_CODE, message, hint },
  };
}
