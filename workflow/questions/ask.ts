import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { callerOf } from "../caller.ts";
import { roundOpen, roundShow, roundWithdraw } from "../operations/questions.ts";
import { parseInput } from "../parse-input.ts";
import { perform, rootFor, type CallOptions, type ProjectOptions } from "../perform.ts";
import { errorCode, refuse } from "../refusal.ts";
import { holdPresence } from "../store/presence.ts";
import { createAttendanceCheck } from "./attendance.ts";
import { getRoundLockName, questions, type Round } from "./round.ts";

/** New questions; or `resume`, with a round's ID or with `true` for the caller's latest. */
export type AskInput =
  { readonly questions: z.input<ReturnType<typeof questions>> } | { readonly resume: string | true };

export type AskResult =
  | { readonly status: "answered"; readonly answers: NonNullable<Round["answers"]> }
  | { readonly status: "unavailable"; readonly reason: string };

type Options = ProjectOptions & { readonly root: string };

const POLL_INTERVAL_MS = 100;

const createInputSchema = () =>
  z.strictObject({
    questions: z.optional(questions()),
    resume: z.optional(z.union([z.string(), z.literal(true)])),
  });

const createResult = (answers: Round["answers"], reason: string): AskResult =>
  answers ? { status: "answered", answers } : { status: "unavailable", reason };

/** Puts a round of questions to the developer, and waits for the answers. */
export async function ask(
  input: AskInput,
  { dryRun, ...project }: ProjectOptions & CallOptions,
): Promise<AskResult> {
  const { questions, resume } = parseInput(createInputSchema(), input);
  if (!questions && resume === undefined) refuse("invalid-input", "`questions` is missing.");
  if (questions && resume !== undefined)
    refuse("invalid-input", "Specify `questions` or `resume`, not both.");
  const options = { ...project, root: rootFor({}, project) };
  const resumed = questions
    ? undefined
    : await perform(roundShow, { id: resume === true ? undefined : resume }, options);
  if (dryRun || resumed?.answers) return createResult(resumed?.answers ?? null, "This is a dry run.");
  const isAttended = createAttendanceCheck(options.root, resumed !== undefined);
  if (!isAttended()) return createResult(null, "No Trama panel is open. Ask in your own chat.");

  const lockName = getRoundLockName(resumed ?? { asker: callerOf(options.as).agent, questions: questions! });
  const release = holdPresence(options.root, "askers", lockName);
  try {
    return await waitForAnswers(
      resumed ?? (await perform(roundOpen, { questions }, options)),
      isAttended,
      options,
    );
  } catch (error) {
    if (errorCode(error) !== "unknown-round" && errorCode(error) !== "job-ended") throw error;
    return createResult(null, "The job has ended, or the round was withdrawn. Ask in your own chat.");
  } finally {
    release();
  }
}

async function waitForAnswers(
  { id }: Round,
  isAttended: () => boolean,
  options: Options,
): Promise<AskResult> {
  let answers: Round["answers"] = null;
  while (!answers && isAttended()) {
    await sleep(POLL_INTERVAL_MS);
    ({ answers } = await perform(roundShow, { id }, options));
  }
  answers ??= (await perform(roundWithdraw, { id }, options)).answers;
  return createResult(answers, "The Trama panel was closed. Ask in your own chat.");
}
