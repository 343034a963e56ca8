import { spawn } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import type { Job, JobView } from "../jobs/job.ts";
import type { InputOf } from "../operation.ts";
import { jobNew } from "../operations/job-starting.ts";
import { jobsDueInChat, jobTake } from "../operations/jobs.ts";
import { settings } from "../operations/skills.ts";
import { perform, rootFor, type CallOptions, type ProjectOptions } from "../perform.ts";
import { refuse } from "../refusal.ts";
import { readUserSettings, type UserSettings } from "../settings.ts";
import { ownCommand } from "../shipped.ts";
import { templateOf } from "./agent-commands.ts";
import { append, openConversation, readConversation } from "./conversation.ts";
import { failJob } from "./fail-job.ts";
import { findProgram } from "./find-program.ts";
import { lookUp } from "./look-up.ts";

export type JobInput = InputOf<typeof jobNew>;

/** The places that a front end has for an agent. */
export interface Venue {
  /** Why nothing may be launched from here. */
  readonly forbids?: string | undefined;
  /** Runs `trama` with these arguments where the developer can type. */
  readonly terminal?: ((args: string[], job: Job, settings: UserSettings) => void) | undefined;
  /** Puts an instruction into the editor's chat. */
  readonly chat?: ((job: Job, instruction: string) => void) | undefined;
}

function expectAllowed({ forbids }: Venue): void {
  if (forbids) refuse("launch-forbidden", forbids);
}

const SPEAK_ACP: readonly UserSettings["agent"][] = ["omp", "gemini", "copilot"];

function viewFor(root: string, user: UserSettings, venue: Venue): JobView {
  const { agent, agentView } = user;
  if (venue.chat && (agent === "" || agent === "chat")) return "chat";
  const hasAdapter =
    agent !== "custom" && !venue.terminal && !!lookUp(root, templateOf(user, "acp")[0] ?? "");
  const isConversation =
    agentView === "auto" ? SPEAK_ACP.includes(agent) || hasAdapter : agentView === "conversation";
  return isConversation ? "conversation" : venue.terminal ? "terminal" : "output";
}

/** It outlives this process, and so a reload of the window. */
function startInBackground(args: readonly string[]): void {
  const [program, ...first] = ownCommand();
  spawn(program, [...first, ...args], { detached: true, stdio: "ignore", windowsHide: true }).unref();
}

type InProject = ProjectOptions & { readonly root: string };

/** In a job's log, outside the project, it shows that the job was launched here and did not come with a repository. */
const sentFrom = (root: string) => ({ kind: "notice", text: `Sent to the chat from ${root}.` }) as const;

async function startInChat(id: string, chat: NonNullable<Venue["chat"]>, options: InProject): Promise<void> {
  const job = await perform(jobTake, { id, view: "chat", processes: null }, options);
  openConversation(id);
  append(id, sentFrom(options.root));
  chat(job, job.instruction);
}

/** A chat has no process to wait for. Its agent says when it is done, and whoever looks next sends the Run's next agent. */
export async function carryOnChats(project: ProjectOptions, { chat, forbids }: Venue): Promise<void> {
  if (!chat || forbids) return;
  const options = { ...project, root: rootFor({}, project) };
  for (const { id, next } of (await perform(jobsDueInChat, {}, options)).jobs) {
    const [first] = readConversation({ job: id }).entries;
    if (isDeepStrictEqual(first, sentFrom(options.root))) await startInChat(next!, chat, options);
  }
}

/** Refuses a job if, and as, `launch` would before it makes one. */
export async function checkLaunch(input: JobInput, project: ProjectOptions, venue: Venue): Promise<null> {
  expectAllowed(venue);
  await perform(jobNew, input, { ...project, dryRun: true });
  return null;
}

export interface Launched {
  readonly id: string;
  /** Null when it could not be started. The job has then failed, with `message`. */
  readonly view: JobView | null;
  readonly message: string;
  /** Only in a dry run, which records no job and starts no agent. */
  readonly dryRun?: true;
  /** Only in a dry run: what the agent would be told. */
  readonly instruction?: string;
}

/** Starts the user's agent on a new job, and returns once it is on its way. */
export async function launch(
  input: JobInput,
  project: ProjectOptions & CallOptions,
  venue: Venue = {},
): Promise<Launched> {
  expectAllowed(venue);
  const options = { ...project, root: rootFor({}, project) };
  const user = readUserSettings();
  const view = viewFor(options.root, user, venue);
  const job = await perform(jobNew, input, options);
  if (options.dryRun) return { id: job.id, view, message: "", dryRun: true, instruction: job.instruction };
  try {
    const args = ["job", "work", job.id, "--root", options.root, "--view", view];
    if (view !== "chat") findProgram(options.root, user, view === "conversation" ? "acp" : "interactive");
    if (view === "chat") await startInChat(job.id, venue.chat!, options);
    else if (view === "terminal") venue.terminal!(args, job, user);
    else startInBackground([...args, "--background"]);
    return { id: job.id, view, message: "" };
  } catch (error) {
    return { id: job.id, view: null, message: await failJob(job.id, error, options) };
  }
}

/** The scan that the setting `autoScan` asks for after this approval, if any. */
export async function scanAfter(
  approval: { readonly id: string; readonly needsScan: boolean },
  options: ProjectOptions,
): Promise<JobInput | undefined> {
  const isWanted = approval.needsScan && (await perform(settings, {}, options)).settings.autoScan;
  return isWanted ? { kind: "scan", proposal: approval.id } : undefined;
}
