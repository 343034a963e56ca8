import { crc32 } from "node:zlib";
import * as z from "zod/mini";
import { line, someProse } from "../input-fields.ts";
import { localState } from "../local-state.ts";

const MOST_QUESTIONS = 50;
const MOST_OPTIONS = 20;

const isUnique = (names: readonly string[]): boolean => new Set(names).size === names.length;

const option = () =>
  z.strictObject({ label: line(), description: z._default(z.string(), ""), details: z.optional(z.string()) });

const question = () =>
  z
    .strictObject({
      id: line(),
      question: someProse(),
      context: z.optional(z.string()),
      options: z.array(option()).check(
        z.minLength(1),
        z.maxLength(MOST_OPTIONS),
        z.refine((options) => isUnique(options.map(({ label }) => label)), "repeats a label"),
      ),
      /** Counted from 0. */
      recommended: z.int().check(z.minimum(0)),
      multi: z._default(z.boolean(), false),
    })
    .check(
      z.refine(
        ({ recommended, options }) => recommended < options.length,
        "recommends an option that it does not have: they count from 0",
      ),
    );

export const questions = () =>
  z.array(question()).check(
    z.minLength(1),
    z.maxLength(MOST_QUESTIONS),
    z.refine((all) => isUnique(all.map(({ id }) => id)), "repeats an `id`"),
  );

export const answers = () =>
  z.record(
    z.string(),
    z.union([
      z.strictObject({
        status: z.literal("answered"),
        selected: z._default(z.array(z.string()), []),
        text: z.optional(z.string()),
      }),
      z.strictObject({ status: z.literal("skipped") }),
    ]),
  );

const round = () =>
  z.object({
    id: z.string(),
    created: z.number(),
    asker: z.nullable(z.string()),
    /** The job of the asker. The round ends with it. */
    job: z._default(z.nullable(z.string()), null),
    questions: questions(),
    answers: z.nullable(answers()),
  });

export type Round = z.output<ReturnType<typeof round>>;

/** The name of the presence lock that `ask` holds while it waits for this round. */
export const getRoundLockName = ({ asker, questions }: Pick<Round, "asker" | "questions">): string =>
  String(crc32(JSON.stringify([asker, questions])));

/** On disk, so that a round outlives a reload of the panel and a time-out of the agent's shell. */
export const ROUNDS = localState("questions", () => z.array(round()), []);
