import { appendFileSync, closeSync, existsSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { forgetOldFiles } from "../forget-old-files.ts";
import * as z from "zod/mini";
import { someProse } from "../input-fields.ts";
import { jobId } from "../jobs/job.ts";
import { parseInput } from "../parse-input.ts";
import { refuse } from "../refusal.ts";
import { isFileLocked, tryLockFile, type FileLock } from "../store/file-lock.ts";

// A conversation is a log that the supervisor and any number of panels append to and follow, so it outlives
// each panel. It lies outside the project, where an agent that may edit files cannot grant itself a permission.

const reply = () =>
  z.discriminatedUnion("kind", [
    z.strictObject({ kind: z.literal("user"), text: someProse() }),
    z.strictObject({ kind: z.literal("answer"), id: z.string(), option: z.nullable(z.string()) }),
    z.strictObject({ kind: z.literal("cancel") }),
  ]);

/** What the developer adds. */
export type Reply = z.output<ReturnType<typeof reply>>;

export interface PermissionOption {
  readonly id: string;
  readonly name: string;
  readonly allows: boolean;
}

export type Entry =
  | Reply
  | { readonly kind: "instruction" | "text" | "thought" | "notice"; readonly text: string }
  /** A later one with the same ID updates what it gives. */
  | {
      readonly kind: "tool";
      readonly id: string;
      readonly title?: string;
      readonly status?: string;
      readonly detail?: string;
    }
  | {
      readonly kind: "permission";
      readonly id: string;
      readonly title: string;
      readonly detail: string;
      readonly options: readonly PermissionOption[];
    }
  | { readonly kind: "state"; readonly state: "busy" | "idle" | "closed" };

const folder = (): string => join(envPaths("trama", { suffix: "" }).log, "conversations");
const fileOf = (job: string): string => join(folder(), `${job}.jsonl`);

/** Of a log or of the lock file itself. */
const getLockPath = (file: string): string => file.replace(/\.jsonl$/, ".lock");

/** Starts a job's log, and deletes those that are older than a week and not locked. */
export function openConversation(job: string): void {
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  forgetOldFiles(folder(), (file) => isFileLocked(getLockPath(file)) === true);
  closeSync(openSync(fileOf(job), "w", 0o600));
}

/** Keeps an open log from being deleted as old, whatever the date becomes. @internal */
export const lockConversation = (job: string): FileLock | undefined => tryLockFile(getLockPath(fileOf(job)));

export const append = (job: string, entry: Entry): void =>
  appendFileSync(fileOf(job), `${JSON.stringify(entry)}\n`);

export interface ConversationInput {
  readonly job: string;
  /** The `next` of the last call, to get only what came since. */
  readonly from?: number;
}

export function readConversation(input: ConversationInput): { entries: Entry[]; next: number } {
  const { job, from } = parseInput(
    z.strictObject({ job: jobId(), from: z._default(z.int().check(z.minimum(0)), 0) }),
    input,
  );
  if (!existsSync(fileOf(job))) return { entries: [], next: from };
  const descriptor = openSync(fileOf(job), "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, fstatSync(descriptor).size - from));
    const whole = bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, from)).lastIndexOf("\n") + 1;
    const lines = bytes.toString("utf8", 0, whole).split("\n").slice(0, -1);
    return { entries: lines.map((line) => JSON.parse(line) as Entry), next: from + whole };
  } finally {
    closeSync(descriptor);
  }
}

export function replyInConversation(input: { readonly job: string; readonly reply: Reply }): object {
  const { job, ...given } = parseInput(z.strictObject({ job: jobId(), reply: reply() }), input);
  if (!existsSync(fileOf(job))) refuse("no-conversation", "This job has no conversation.");
  append(job, given.reply);
  return {};
}

const FOLLOW_MS = 50;

/** Gives each entry to `onEntry`, until the function that it returns is called. */
export function followConversation(job: string, onEntry: (entry: Entry) => void): () => void {
  let from = 0;
  const catchUp = (): void => {
    const { entries, next } = readConversation({ job, from });
    from = next;
    entries.forEach(onEntry);
  };
  const timer = setInterval(catchUp, FOLLOW_MS);
  return () => {
    clearInterval(timer);
    catchUp();
  };
}
