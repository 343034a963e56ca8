import { posix } from "node:path";
import type { Project } from "../project.ts";
import { SET_ASIDE_CODE, SET_ASIDE_DIRECTORY, SET_ASIDE_INDEX } from "../store/set-aside.ts";

/** In the shape of a broken card. The process that set a change aside may have had nobody to tell. */
export const listSetAsideChanges = (project: Project) =>
  project.files
    .list(SET_ASIDE_DIRECTORY, 2)
    .map(({ path }) => path)
    .filter((path) => posix.basename(path) === SET_ASIDE_INDEX)
    .sort()
    .map((path) => ({
      code: SET_ASIDE_CODE,
      id: null,
      path: posix.dirname(path),
      line: 1,
      message: (project.textOf(path) ?? "").split("\n", 2).join(" "),
    }));
