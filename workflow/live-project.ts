import { withLf } from "../language/line-endings.ts";
import { Project } from "./project.ts";
import { listFiles } from "./store/list-files.ts";
import { ProjectChanged, readContent } from "./store/read-content.ts";
import { Snapshot } from "./store/snapshot.ts";

const ATTEMPTS = 3;

interface EditorBuffer {
  readonly text: string;
  /** Whether `text` has been on disk. If so, the buffer is ignored while its file is missing. */
  isSaved: boolean;
}

/** A project as an editor sees it: the disk, read once and kept, under the texts that are being edited. */
export class LiveProject {
  readonly root: string;

  private readonly buffers = new Map<string, EditorBuffer>();
  private disk: Snapshot | undefined;
  private project: Project | undefined;

  /** `root` is a real path. */
  constructor(root: string) {
    this.root = root;
  }

  /** How long ago the disk was read, in milliseconds. */
  get age(): number {
    return Date.now() - (this.disk?.takenAt ?? 0);
  }

  /** Null when the editor has closed the file. */
  setBuffer(path: string, content: string | null): void {
    const text = content?.replace(/^\ufeff/, "");
    if (text === undefined) this.buffers.delete(path);
    else this.buffers.set(path, { text, isSaved: this.isOnDisk(path, text) });
    this.project = undefined;
  }

  markSaved(path: string): void {
    const buffer = this.buffers.get(path);
    if (buffer) buffer.isSaved = true;
  }

  forgetDisk(): void {
    this.disk?.saveCaches();
    this.disk = this.project = undefined;
  }

  /** Answers a question, reading the disk again if it turns out to have changed. */
  ask<T>(question: (project: Project) => T): T {
    for (let attempt = 1; ; attempt++) {
      const isFresh = !this.disk;
      this.disk ??= new Snapshot(this.root);
      this.project ??= new Project(this.overlayBuffers(this.disk), {
        isReadOnly: true,
        hasNoExcerpts: true,
      });
      try {
        const answer = question(this.project);
        if (isFresh) this.disk.saveCaches();
        return answer;
      } catch (error) {
        if (!(error instanceof ProjectChanged) || attempt === ATTEMPTS) throw error;
        this.forgetDisk();
      }
    }
  }

  private isOnDisk(path: string, text: string): boolean {
    const file = listFiles(this.root, path, 0)[0]?.file;
    try {
      const content = typeof file === "string" ? readContent(file) : undefined;
      return typeof content === "string" && withLf(content) === withLf(text);
    } catch (error) {
      if (error instanceof ProjectChanged) return false;
      throw error;
    }
  }

  private overlayBuffers(disk: Snapshot): Snapshot {
    return disk.withBuffers(
      [...this.buffers]
        .filter(([path, { isSaved }]) => !isSaved || disk.list(path, 0).length > 0)
        .map(([path, { text }]) => ({ path, file: { text }, stamp: undefined })),
    );
  }
}
