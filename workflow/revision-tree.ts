import { dirname, isAbsolute, join, parse, sep } from "node:path";
import type { Unreadable } from "../compiler/document.ts";
import { isPassedOver } from "../compiler/role.ts";
import { isInside } from "./store/inside.ts";

export interface TreeEntry {
  /** Relative to the project, with `/`. */
  readonly path: string;
  readonly blobId: string;
  /** Present for a symbolic link. */
  readonly linkTarget?: string | undefined;
}

/** A blob ID, or the reason why the path cannot be read. */
export type RevisionFile = string | Unreadable;

/** Linux fails with ELOOP at the same count. */
const MAX_LINK_COUNT = 40;

/** The files of a git revision. Symbolic links resolve within that revision, by the rules of `listFiles`. */
export class RevisionTree {
  private readonly root: string;
  /** Both maps are keyed by absolute path. */
  private readonly entries = new Map<string, TreeEntry>();
  private readonly directories = new Map<string, string[]>();

  constructor(root: string, entries: readonly TreeEntry[]) {
    this.root = root;
    this.directories.set(root, []);
    for (const entry of entries) {
      const file = join(root, entry.path);
      this.entries.set(file, entry);
      this.addToParent(file);
    }
  }

  /** The files at or below `start`, by path relative to the project. */
  listFiles(start: string): Map<string, RevisionFile> {
    const files = new Map<string, RevisionFile>();
    const linkedDirectories = new Set<string>();
    const visit = (path: string, file: string): unknown => {
      if (this.entries.get(file)?.linkTarget !== undefined) return followLink(path, file);
      const blobId = this.entries.get(file)?.blobId;
      if (blobId !== undefined) return files.set(path, blobId);
      const names = this.directories.get(file);
      if (names && path.endsWith(".md")) return files.set(path, { reason: "not-a-file" });
      for (const name of names ?? []) if (!isPassedOver(name)) visit(`${path}/${name}`, file + sep + name);
      return undefined;
    };
    const followLink = (path: string, link: string): unknown => {
      const real = this.resolveLinks(link);
      if (real === undefined || link.startsWith(real + sep) || linkedDirectories.has(real))
        return files.set(path, { reason: "link-loop" });
      if (!isInside(this.root, real)) return files.set(path, { reason: "link-outside" });
      if (this.directories.has(real)) linkedDirectories.add(real);
      else if (!this.entries.has(real)) return files.set(path, { reason: "broken-link" });
      return visit(path, real);
    };
    const file = join(this.root, start);
    const parent = this.resolveLinks(dirname(file));
    if (parent !== undefined) visit(start, join(parent, parse(file).base));
    return files;
  }

  private addToParent(file: string): void {
    const { dir: parent, base: name } = parse(file);
    if (!this.directories.has(parent)) {
      this.directories.set(parent, []);
      this.addToParent(parent);
    }
    this.directories.get(parent)!.push(name);
  }

  /** The equivalent of `realpath` for an absolute path; undefined for a cycle. */
  private resolveLinks(file: string): string | undefined {
    let resolved = "";
    const pendingSegments: string[] = [];
    const pushPath = (path: string): void => {
      const { root } = parse(path);
      if (isAbsolute(path)) resolved = root;
      pendingSegments.push(...path.slice(root.length).replaceAll(sep, "/").split("/").reverse());
    };
    pushPath(file);
    for (let linkCount = 0; pendingSegments.length > 0;) {
      const candidate = join(resolved, pendingSegments.pop()!);
      const target = this.entries.get(candidate)?.linkTarget;
      if (target === undefined) resolved = candidate;
      else if (++linkCount > MAX_LINK_COUNT) return undefined;
      else pushPath(target);
    }
    return resolved;
  }
}
