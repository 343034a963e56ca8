import * as z from "zod/mini";
import { isProposalKey } from "../proposals/proposal-key.ts";
import { flag, instant, listOf, text, texts, whole as option, withDefault } from "./card-fields.ts";
import { MISSION_SCHEMAS } from "./mission-schemas.ts";

// Keys that are not listed here stay in the file and have no effect; `near-misses.ts` reports likely typos.

const fileKey = z.string().check(z.refine(isProposalKey, "is not a path in the Model or the Requirements"));

export const CARD_SCHEMAS = {
  proposal: z.object({
    status: withDefault(z.enum(["draft", "open", "approved", "rejected", "discarded"]), "open"),
    kind: z.pipe(
      text,
      z.transform((kind) => (kind === "import" || kind === "resolution" ? kind : "change")),
    ),
    base: z.pipe(
      z.nullish(z.record(fileKey, z.string())),
      z.transform((base): Record<string, string> => base ?? {}),
    ),
    delete: listOf(fileKey),
    requires: texts,
    drifts: listOf(
      z.object({
        drift: z.string(),
        decision: z.enum(["fix-code", "proposal", "dismissed"]),
        option,
        note: text,
      }),
    ),
    request: text,
    label: text,
    decidedBy: text,
    asked: text,
    created: instant,
  }),
  task: z.object({
    column: withDefault(z.enum(["todo", "doing", "done"]), "todo"),
    technical: flag,
    refs: texts,
    drift: text,
    proposal: text,
    agent: flag,
    created: instant,
    finished: instant,
    byDeveloper: flag,
    unchanged: text,
  }),
  drift: z.object({
    status: withDefault(z.enum(["open", "resolved"]), "open"),
    resolution: text,
    refs: texts,
    critical: flag,
    proposal: text,
    origin: texts,
    task: text,
    option,
    note: text,
    previous: text,
    resolvedBy: text,
    decidedBy: text,
    asked: text,
    /** When its fix Task was deleted. */
    reopened: instant,
    divergence: texts,
    created: instant,
  }),
  history: z.object({
    created: instant,
    updated: instant,
    summary: text,
    tasks: texts,
    cleared: listOf(z.object({ id: z.string(), title: text, refs: texts, finished: instant })),
  }),
  ...MISSION_SCHEMAS,
};

export type CardFields = { [Kind in keyof typeof CARD_SCHEMAS]: z.output<(typeof CARD_SCHEMAS)[Kind]> };
