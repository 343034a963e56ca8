import { spawnSync } from "node:child_process";
import { isatty } from "node:tty";
import type { Mode } from "../workflow/agents/agent-commands.ts";
import { scanAfter } from "../workflow/agents/launch.ts";
import { callerOf } from "../workflow/caller.ts";
import { supervise } from "../workflow/agents/supervise.ts";
import { jobList } from "../workflow/operations/index.ts";
import { jobNew } from "../workflow/operations/job-starting.ts";
import { perform, rootFor } from "../workflow/perform.ts";
import { Refusal } from "../workflow/refusal.ts";
import { overrideSettings, readUserSettings } from "../workflow/settings.ts";
import type { Command, Reply, Session } from "./command.ts";
import { converseInTerminal, hasKeyboard } from "./converse-in-terminal.ts";
import { describeRefusal } from "./describe-refusal.ts";
import { highlight, lines } from "./markdown.ts";
import { jobLine } from "./render/jobs.ts";
import { print, printPart, printUnescaped, STDERR, STDOUT } from "./terminal.ts";

const modeFor = (isConversation: boolean, { json }: Session): Mode =>
  isConversation ? "acp" : !json && isatty(0) && isatty(STDOUT) ? "interactive" : "headless";

/** An agent that was ended had no chance to leave its screen, show the cursor or give the keyboard back. */
function restoreTerminal(): void {
  printUnescaped(STDOUT, "\x1b[?1047l\x1b[?25h\x1b[?2004l\x1b[0m");
  spawnSync("stty", ["sane"], { stdio: ["inherit", "ignore", "ignore"] });
}

/** Runs a job's agent in this process, to its end. */
export async function workHere(
  id: string,
  given: Session,
  { isConversation, isInBackground }: { isConversation: boolean; isInBackground?: boolean },
): Promise<Reply> {
  // The screen is the agent's from here on.
  const session = { ...given, onProgress: undefined };
  const root = rootFor({}, session);
  const mode = modeFor(isConversation, session);
  const show = (text: string): void => printPart(session.json ? STDERR : STDOUT, text);
  const ended = await supervise(id, {
    ...session,
    root,
    mode,
    onOutput: isInBackground ? undefined : show,
    hasKeyboard: isInBackground ? undefined : hasKeyboard,
    onStart(job) {
      if (isInBackground) return undefined;
      show(`${job.title}${job.model && `, on ${job.model}`} (job ${job.id})\n`);
      if (mode === "acp") return converseInTerminal(job.id, show);
      return mode === "interactive" ? restoreTerminal : undefined;
    },
  });
  const job = (await perform(jobList, {}, session)).jobs.find((other) => other.id === ended?.id);
  const error = job?.status === "failed" ? { error: { code: "agent-failed", message: job.message } } : {};
  return {
    json: { ...job, ...error },
    text: () => (job ? highlight(jobLine(job), session.paint) : ""),
    failed: job?.status !== "done" && job?.status !== "ended",
  };
}

/** Makes a job, and runs its agent to the end. */
export async function launchHere(input: object, session: Session, agent?: unknown): Promise<Reply> {
  if (agent !== undefined) overrideSettings({ agent });
  const settings = readUserSettings();
  const isConversation = settings.agentView === "conversation";
  const { id, instruction, model, request, run, dryRun } = await perform(jobNew, input, session);
  if (!dryRun) {
    const kept =
      request === null ? "" : ` Your request is kept: send it with \`trama design --request ${request}\`.`;
    return workHere(id, session, { isConversation }).catch((error: unknown) => {
      throw error instanceof Refusal
        ? new Refusal(error.code, error.message, `${error.hint ?? ""}${kept}`)
        : error;
    });
  }
  const others = run?.stages.slice(1).map((stage) => stage.model || "its own choice") ?? [];
  const later = others.length > 0 ? `\n\nWhat is left then goes to: ${others.join(", ")}.` : "";
  const to = `${settings.agent || "An agent"}${model && ` on the model ${model}`}`;
  return {
    json: { dryRun, instruction, model, agent: settings.agent },
    text: () => `Dry run: nothing was launched. ${to} would be told:\n\n${instruction}${later}`,
  };
}

/** Follows an approval with the scan that it asks for. An agent that approves does that scan itself. */
export const withAutoScan = (approve: Command): Command => ({
  ...approve,
  async run(values, session) {
    const reply = await approve.run(values, session);
    const approval = reply.json as Parameters<typeof scanAfter>[0];
    const again = `To scan it later: \`trama scan --proposal ${approval.id}\`.`;
    let shown = reply;
    // The approval stands whatever becomes of the scan, so nothing here fails the command.
    try {
      const job = callerOf(session.as).agent === null && (await scanAfter(approval, session));
      if (!job || ["", "chat"].includes(readUserSettings().agent)) return reply;
      if (session.dryRun)
        return { ...reply, text: () => lines(reply.text(), "Your agent would be launched for that.") };
      if (!session.json) print(STDOUT, reply.text());
      shown = { ...reply, text: () => "" };
      const { json, text, failed } = await launchHere(job, session);
      return { json: { ...reply.json, scan: json }, text: () => lines(text(), failed && again) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message, hint } = error;
      const json = { ...reply.json, scan: { error: { code, message, hint } } };
      return { ...shown, json, notice: lines(describeRefusal(error, session.paint), again) };
    }
  },
});
