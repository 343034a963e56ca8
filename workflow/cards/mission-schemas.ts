import * as z from "zod/mini";
import {
  ACTIVITIES,
  ACTORS,
  EXECUTION_STATUSES,
  LINK_TYPES,
  PERSPECTIVES,
  READINESS,
  RESULTS,
  STEPS,
} from "../missions/words.ts";
import { flag, instant as created, text, texts, withDefault } from "./card-fields.ts";

// What has a history is a new card each time, so that two branches never change one file.

/** Null if the key is absent, as in stored format 1. */
const optionalIds = withDefault(texts, null);

/** `supersedes` names the records that this one replaces. `restates` names the one that it copies, to resolve a fork. */
const supersession = { supersedes: optionalIds, restates: text };

export const MISSION_SCHEMAS = {
  mission: z.object({
    status: withDefault(z.enum(["open", "closed"]), "open"),
    perspective: z.enum(PERSPECTIVES),
    source: withDefault(z.enum(["chosen", "inferred"]), "chosen"),
    activity: withDefault(z.enum(ACTIVITIES), "discover"),
    /** The Drifts that were open, or had a fix Task, at the start. Their fixes are not Executions. */
    earlierDrifts: optionalIds,
    /** The objective under which the assessments of stored format 1 were made. */
    format1Objective: text,
    created,
  }),
  /** One revision of the Success Contract: a new criterion, or a change to the one that it `revises`. */
  criterion: z.object({
    revises: text,
    optional: flag,
    refs: texts,
    removed: flag,
    ...supersession,
    created,
  }),
  execution: z.object({
    status: withDefault(z.enum(EXECUTION_STATUSES), "in_progress"),
    actor: withDefault(z.enum(ACTORS), "human"),
    by: text,
    task: text,
    note: text,
    created,
  }),
  /** `model` is a hash of the whole Model, for what Trama itself checked. */
  evidence: z.object({
    execution: z.string(),
    file: text,
    hash: text,
    url: text,
    attestation: text,
    model: text,
    by: text,
    created,
  }),
  /** `basis` is a hash of the criterion, the elements that it cites and the objective. */
  assessment: z.object({
    criterion: z.string(),
    revision: z.string(),
    result: z.enum(RESULTS),
    verifier: z
      .string()
      .check(
        z.refine(
          (name) => /^(?:human|mechanism):./.test(name),
          "is neither `human:NAME` nor `mechanism:NAME`",
        ),
      ),
    evidence: texts,
    basis: text,
    note: text,
    ...supersession,
    created,
  }),
  readiness: z.object({
    status: z.enum(READINESS),
    gaps: texts,
    blocker: text,
    basis: text,
    ...supersession,
    created,
  }),
  link: z.object({ type: z.enum(LINK_TYPES), target: z.string(), hash: text, ...supersession, created }),
  /** `after` is the card of the step before it. */
  step: z.object({
    step: z.enum(STEPS),
    after: text,
    output: z.record(z.string(), z.unknown()),
    ...supersession,
    created,
  }),
  question: z.object({ answer: text, created }),
  knowledge: z.object({ revises: text, sources: texts, ...supersession, created }),
};
