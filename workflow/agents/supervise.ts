import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Ending, Job } from "../jobs/job.ts";
import { describeProcesses } from "../jobs/processes.ts";
import { jobEnd, jobPeek, jobTake, jobUpdate } from "../operations/jobs.ts";
import { perform, type ProjectOptions } from "../perform.ts";
import { errorCode } from "../refusal.ts";
import { readUserSettings } from "../settings.ts";
import { createPresenceName, holdPresence } from "../store/presence.ts";
import { converse } from "./acp-client.ts";
import { argumentsOf, namesModel, templateOf, type Mode } from "./agent-commands.ts";
import { startAgentProcess } from "./agent-process.ts";
import { answerWhileUnattended } from "./answer-unattended.ts";
import { append, lockConversation, openConversation } from "./conversation.ts";
import { describeFailure, withLastWords } from "./describe-exit.ts";
import { failJob } from "./fail-job.ts";
import { findProgram } from "./find-program.ts";
import { writeShim } from "./shim.ts";
import { isOver, watchJob } from "./watch-job.ts";

/** An agent says its last words after the command that ends its job. A headless one says nothing until then. */
const LAST_WORDS_MS = { interactive: 3000, headless: 30_000 };
const UNFINISHED = "The agent exited without saying that it was done.";
const TURN_ENDED = "The agent ended its turn without saying that it was done.";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Supervision extends ProjectOptions {
  readonly root: string;
  readonly mode: Mode;
  /** Takes a headless agent's output, which otherwise goes into the job's conversation. */
  readonly onOutput?: ((text: string) => void) | undefined;
  /** Whether the developer can type replies to a conversation in this process's terminal. */
  readonly hasKeyboard?: (() => boolean) | undefined;
  /** Told of each job as its agent starts. It may give a function, to be called when that agent has ended. */
  readonly onStart?: (job: Job) => (() => void) | undefined;
}

async function workOn(
  id: string,
  bin: string,
  lockName: string,
  supervision: Supervision,
): Promise<Job | null> {
  const { root, mode, onOutput, onStart, hasKeyboard = () => false } = supervision;
  const view = mode === "acp" ? "conversation" : mode === "headless" && !onOutput ? "output" : "terminal";
  const job = await perform(
    jobTake,
    { id, view, processes: describeProcesses([process.pid], lockName) },
    supervision,
  );
  const settings = readUserSettings();
  const program = findProgram(root, settings, mode);
  const template = templateOf(settings, mode);
  if (view !== "terminal") openConversation(id);
  const conversationLock = view === "terminal" ? undefined : lockConversation(id);
  const onEnd = onStart?.(job);
  const agent = startAgentProcess({
    program,
    args: argumentsOf(template, mode, job.instruction, job.model),
    mode,
    cwd: root,
    env: {
      PATH: `${bin}${delimiter}${process.env.PATH ?? ""}`,
      TRAMA_AGENT: id,
      TRAMA_JOB: id,
      TRAMA_MODEL: job.model,
      ELECTRON_RUN_AS_NODE: undefined,
    },
    onOutput: onOutput ?? ((text) => append(id, { kind: "text", text })),
  });

  const mayClose = (now: Job | null): boolean =>
    isOver(now) && (settings.autoExit || now?.status !== "done" || now.next !== null);
  const watch = watchJob(job, supervision, (now) => {
    if (!mayClose(now)) return;
    if (now?.status !== "done") agent.stop();
    else if (mode !== "acp") setTimeout(() => agent.stop(), LAST_WORDS_MS[mode]).unref();
  });
  const end = (status: Ending, message = "") =>
    watch.job && perform(jobEnd, { id, status, message }, supervision);
  const unattended = mode === "acp" ? answerWhileUnattended(id, root, hasKeyboard) : undefined;
  let isStopped = false;
  const onSignal = (signal: NodeJS.Signals): void => {
    // Ctrl+C has reached an interactive agent too, which decides what it means.
    if (signal === "SIGINT" && mode === "interactive") return;
    isStopped = true;
    agent.stop();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);

  try {
    const ids = [process.pid, agent.pid ?? process.pid];
    await perform(jobUpdate, { id, processes: describeProcesses(ids, lockName) }, supervision);
    let trouble: string | undefined;
    let hasExited = false;
    void agent.exit.then(() => (hasExited = true));
    if (unattended) {
      trouble = await converse({
        job: id,
        root,
        instruction: job.instruction,
        model: namesModel(template) ? "" : job.model,
        agent,
        onWait: (waitsFor) => perform(jobUpdate, { id, waitsFor }, supervision),
        isOver: () => mayClose(watch.job) || unattended.isUnattended(),
      });
      // A crash breaks the connection a moment before it can be told from a refusal.
      await Promise.race([agent.exit, sleep(trouble ? 300 : 0)]);
    }
    const isClosedByUs = mode === "acp" && !(hasExited as boolean);
    if (isClosedByUs) agent.stop();
    const exit = await agent.exit;
    const fault = (isClosedByUs ? undefined : exit.fault) ?? (trouble && `failed: ${trouble}`);
    await watch.refresh();
    if ((isStopped as boolean) || exit.isInterrupted) await end("stopped");
    else
      await (fault
        ? end("failed", describeFailure(program, job, fault, exit))
        : end("ended", withLastWords(isClosedByUs ? TURN_ENDED : UNFINISHED, exit)));
    const ended = await watch.refresh();
    if ((isStopped as boolean) && ended?.next)
      await perform(jobEnd, { id: ended.next, status: "stopped", message: "" }, supervision);
    return ended;
  } finally {
    agent.stop();
    watch.close();
    unattended?.close();
    conversationLock?.release();
    onEnd?.();
    // After `onEnd`, because a terminal prints this message with the job.
    if (mode === "acp" && watch.job?.status === "failed")
      append(id, { kind: "notice", text: watch.job.message });
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}

/** Runs the agent of a job, then of each that carries its Run on, and gives the last as it ended. */
export async function supervise(id: string, supervision: Supervision): Promise<Job | null> {
  const bin = mkdtempSync(join(tmpdir(), "trama-bin-"));
  const lockName = createPresenceName();
  let releaseLock: (() => void) | undefined;
  try {
    releaseLock = holdPresence(supervision.root, "supervisors", lockName);
    writeShim(bin);
    for (;;) {
      const job = await workOn(id, bin, lockName, supervision);
      if (!job?.next) return job;
      id = job.next;
      const { job: next } = await perform(jobPeek, { id }, supervision);
      if (isOver(next)) return next;
    }
  } catch (error) {
    if (errorCode(error) !== "job-taken") await failJob(id, error, supervision);
    throw error;
  } finally {
    releaseLock?.();
    rmSync(bin, { recursive: true, force: true });
  }
}
