import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { expectJobGoesOn } from "../jobs/exclusive.ts";
import { isActive, jobOfCaller } from "../jobs/job.ts";
import { settleJobs } from "../jobs/settle-jobs.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import { answers, getRoundLockName, questions, ROUNDS, type Round } from "../questions/round.ts";
import { refuse } from "../refusal.ts";
import { isPresent } from "../store/presence.ts";

const MAX_ANSWERED_ROUND_COUNT = 50;

const roundsOf = ({ project }: Context): Round[] =>
  ROUNDS.read(project.files).filter(
    (round) => round.job === null || project.jobs.some((job) => job.id === round.job && isActive(job)),
  );

/** Drops old answers, and the open rounds that have neither a job nor a waiting `ask`: they would hide a new one. */
function pruneRounds({ project }: Context, rounds: readonly Round[]): Round[] {
  const recentAnswered = new Set(rounds.filter(({ answers }) => answers).slice(-MAX_ANSWERED_ROUND_COUNT));
  return rounds.filter((round) =>
    round.answers
      ? recentAnswered.has(round)
      : round.job !== null || isPresent(project.files.root, "askers", getRoundLockName(round)),
  );
}

/** For `ask`. Asking the same again, as an agent does after a time-out, goes on with the round that is waiting. */
export const roundOpen = defineOperation({
  input: () => z.strictObject({ questions: questions() }),
  writes: always,
  run(context, input) {
    expectJobGoesOn(context);
    const rounds = roundsOf(context);
    const asker = context.caller.agent;
    const same = rounds.find(
      (round) =>
        !round.answers &&
        round.asker === asker &&
        JSON.stringify(round.questions) === JSON.stringify(input.questions),
    );
    const round = same ?? {
      id: context.newId(),
      created: context.now,
      asker,
      job: jobOfCaller(context)?.id ?? null,
      questions: input.questions,
      answers: null,
    };
    return succeed(round, same ? [] : [ROUNDS.write([...pruneRounds(context, rounds), round])]);
  },
});

/** For `ask`. Without an ID, the caller's latest round. */
export const roundShow = defineOperation({
  input: () => z.strictObject({ id: z.optional(z.string()) }),
  run(context, { id }) {
    const round = roundsOf(context).findLast((other) =>
      id === undefined ? other.asker === context.caller.agent : other.id === id,
    );
    return succeed(
      round ?? refuse("unknown-round", "There is no such round of questions to resume.", "Ask again."),
    );
  },
});

/** For `ask`, when nobody is left to answer. */
export const roundWithdraw = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  writes: always,
  run(context, { id }) {
    const rounds = roundsOf(context);
    const answered = rounds.find((round) => round.id === id)?.answers ?? null;
    return succeed(
      { answers: answered },
      answered ? [] : [ROUNDS.write(rounds.filter((round) => round.id !== id))],
    );
  },
});

export const questionList = defineOperation({
  input: () => z.strictObject({}),
  first: settleJobs,
  run: (context) => succeed({ rounds: roundsOf(context).filter((round) => !round.answers) }),
});

export const questionAnswer = defineOperation({
  input: () => z.strictObject({ round: z.string(), answers: answers() }),
  writes: always,
  run(context, input) {
    const rounds = roundsOf(context);
    const round =
      rounds.find(({ id, answers }) => id === input.round && !answers) ??
      refuse("unknown-round", "This round is no longer waiting for answers.");
    const given = new Map(Object.entries(input.answers));
    for (const [id, answer] of given) {
      const question =
        round.questions.find((other) => other.id === id) ??
        refuse("invalid-input", `The round has no question ${code(id)}.`);
      if (answer.status === "skipped") continue;
      const stranger = answer.selected.find(
        (label) => !question.options.some((option) => option.label === label),
      );
      if (stranger !== undefined)
        refuse("invalid-input", `Question ${code(id)} has no option ${code(stranger)}.`);
      if (answer.selected.length > 1 && !question.multi)
        refuse("invalid-input", `Question ${code(id)} takes one option.`);
      if (answer.selected.length === 0 && !answer.text?.trim())
        refuse("invalid-input", `The answer to ${code(id)} has neither an option nor text.`);
    }
    const all = Object.fromEntries(
      round.questions.map(({ id }) => [id, given.get(id) ?? { status: "skipped" as const }]),
    );
    return succeed({ round: round.id }, [
      ROUNDS.write(rounds.map((other) => (other === round ? { ...round, answers: all } : other))),
    ]);
  },
});
