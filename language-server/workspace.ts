import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { URI } from "langium";
import { isPassedOver } from "../compiler/role.ts";
import { LiveProject } from "../workflow/live-project.ts";

/** One project in the editor. */
export interface Folder {
  readonly live: LiveProject;
  /** The paths, in the project, of the files that are open. */
  readonly open: Set<string>;
  /** Spelled as the editor spells it, which through a link is not the real path. */
  uriOf(path: string): string;
}

export interface Located {
  readonly folder: Folder;
  /** In the project. */
  readonly path: string;
}

const IN_TRAMA = /^(.*)[\\/]\.trama[\\/](.+)$/s;

/** The projects that the editor has shown any interest in. A monorepo may hold several. */
export class Workspace {
  private readonly folders = new Map<string, Folder>();

  get all(): Folder[] {
    return [...this.folders.values()];
  }

  folderAt(root: string): Folder | undefined {
    if (!this.folders.has(root) && existsSync(join(root, ".trama"))) {
      const live = new LiveProject(realpathSync.native(root));
      this.folders.set(root, {
        live,
        open: new Set(),
        uriOf: (path) => URI.file(join(root, path)).toString(),
      });
    }
    return this.folders.get(root);
  }

  /** Nothing for anything outside a `.trama/`, or local to a working copy. */
  locate(uri: string | URI): Located | undefined {
    const { scheme, fsPath } = typeof uri === "string" ? URI.parse(uri) : uri;
    const [, root, below] = (scheme === "file" && IN_TRAMA.exec(fsPath)) || [];
    const parts = below?.split(/[\\/]/) ?? [];
    const folder =
      root === undefined || parts[0] === "local" || parts.some(isPassedOver)
        ? undefined
        : this.folderAt(root || "/");
    return folder && { folder, path: `.trama/${parts.join("/")}` };
  }
}
