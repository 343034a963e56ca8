import { basename, join, relative, sep } from "node:path";
import { watch, type FSWatcher } from "chokidar";
import { carryOnChats, type Venue } from "../../workflow/agents/launch.ts";
import { createChatRunWatcher } from "../../workflow/agents/watch-chat-runs.ts";
import { settleJobs } from "../../workflow/jobs/settle-jobs.ts";
import type { Operation } from "../../workflow/operation.ts";
import * as operations from "../../workflow/operations/index.ts";
import { perform } from "../../workflow/perform.ts";
import { attend } from "../../workflow/questions/attendance.ts";
import { isProject } from "../../workflow/store/find-root.ts";
import type { Answer } from "../protocol.ts";
import { actionsFor } from "./actions.ts";
import { failureOf } from "./failure-of.ts";

/** One change touches several files within this time. */
const SETTLE_MS = 15;
/** An agent's death changes no file, so it has to be looked for. */
const DEATH_WATCH_MS = 1000;
/** Of what is local, only the JSON files say anything that the panel shows. */
const UNSHOWN = /^\.trama\/local\/(?![^/]+\.json$)/;

/** What the panel needs of a project, whichever way it is connected: operations, and word of any change. */
export class Host {
  private readonly root: string;
  private readonly venue: Venue;

  private readonly calls: ReadonlyMap<string, (input: never) => unknown>;
  private readonly listeners = new Set<() => void>();
  private watcher: FSWatcher | undefined;
  private attendants = 0;
  private leave: (() => void) | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(root: string, venue: Venue) {
    this.root = root;
    this.venue = venue;
    const callOf = (operation: Operation) => async (input: unknown) => {
      const result = await perform(operation, input, { root, as: null });
      if ("writes" in operation) this.changed();
      return result;
    };
    this.calls = new Map<string, (input: never) => unknown>([
      ...Object.entries<Operation>(operations).map(([name, operation]) => [name, callOf(operation)] as const),
      ...Object.entries(actionsFor(root, venue)),
    ]);
  }

  async call(name: string, input: unknown): Promise<Answer> {
    const call = this.calls.get(name);
    if (!call) return { error: { code: "unknown-operation", message: "There is no such operation." } };
    try {
      return { result: await call(input as never) };
    } catch (error) {
      return { error: failureOf(error) };
    }
  }

  /** Gives the function that ends it. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    this.watcher ??= this.watch();
    return () => this.listeners.delete(listener);
  }

  /** Lets agents put their questions to the panel. Gives the function that ends it. */
  attend(): () => void {
    this.attendants++;
    this.beAttendant();
    return () => {
      if (--this.attendants > 0) return;
      this.leave?.();
      this.leave = undefined;
    };
  }

  private watch(): FSWatcher {
    const { root } = this;
    const ignored = (file: string): boolean => {
      const path = relative(root, file).replaceAll(sep, "/");
      return path !== "" && (!`${path}/`.startsWith(".trama/") || UNSHOWN.test(path));
    };
    const watchChatRuns = createChatRunWatcher({ root });
    const lookAfterJobs = (): Promise<unknown> =>
      carryOnChats({ root }, this.venue)
        .then(watchChatRuns)
        .then(() => perform(settleJobs, {}, { root }));
    setInterval(() => void lookAfterJobs().catch(() => undefined), DEATH_WATCH_MS).unref();
    return (
      watch(root, { ignored, ignoreInitial: true, followSymlinks: false, atomic: false })
        .on("all", () => this.changed())
        // Chokidar drops a change that follows another of the same file within 50 ms, but not its raw event.
        .on("raw", (_, name: string | null, details) => {
          const { watchedPath } = details as { watchedPath: string };
          if (!ignored(basename(watchedPath) === name ? watchedPath : join(watchedPath, name ?? "")))
            this.changed();
        })
        .on("ready", () => this.changed())
        .on("error", () => undefined)
    );
  }

  private beAttendant(): void {
    try {
      if (this.attendants > 0 && isProject(this.root)) this.leave ??= attend(this.root);
    } catch {
      // In a read-only checkout no agent can leave a question either.
    }
  }

  private changed(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.beAttendant();
      for (const listener of this.listeners) listener();
    }, SETTLE_MS);
  }
}
