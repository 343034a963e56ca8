import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { idKey } from "../cards/card.ts";
import { cardView } from "../cards/find-card.ts";
import { line } from "../input-fields.ts";
import { whyBusy } from "../jobs/exclusive.ts";
import { isActive } from "../jobs/job.ts";
import { DESIGN_MODELS } from "../jobs/run-extent.ts";
import { settleJobs } from "../jobs/settle-jobs.ts";
import { localState } from "../local-state.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import { refuse } from "../refusal.ts";
import { brokenOf, driftView, proposalView, taskView } from "../views/card-views.ts";
import { listSetAsideChanges } from "../views/set-aside-changes.ts";
import { cardsToDecide } from "./decisions.ts";
import { requestsOf } from "./requests.ts";

const kind = () => z.enum(["proposal", "task", "drift", "history"]);

const ANNOUNCEMENTS = localState(
  "announcements",
  () => z.array(z.object({ id: z.string(), kind: kind(), title: z.string(), created: z.string() })),
  [],
);

/** An agent that died leaves no placeholder for ever. */
const ANNOUNCED_FOR_MS = 60 * 60_000;

/** The announcements whose card has not been written yet. */
function announced({ project, now }: Context) {
  return ANNOUNCEMENTS.read(project.files).filter(
    ({ kind, title, created }) =>
      now - Date.parse(created) < ANNOUNCED_FOR_MS &&
      !project
        .deck(kind)
        .cards.some((card) => card.title === title && (card.fields.created ?? "") >= created),
  );
}

export const announce = defineOperation({
  input: () => z.strictObject({ kind: kind(), title: line() }),
  writes: always,
  run(context, input) {
    const announcement = { id: context.newId(), ...input, created: new Date(context.now).toISOString() };
    return succeed(announcement, [ANNOUNCEMENTS.write([...announced(context), announcement])]);
  },
});

export const announceDone = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  writes: always,
  run(context, { id }) {
    // One that is already over is no mistake: its card may have been written.
    if (!/^[a-z0-9]{8}$/.test(id))
      refuse(
        "unknown-announcement",
        `${code(id)} is not the ID of an announcement.`,
        "`trama board` shows them.",
      );
    return succeed({ id }, [ANNOUNCEMENTS.write(announced(context).filter((other) => other.id !== id))]);
  },
});

export const board = defineOperation({
  input: () => z.strictObject({}),
  first: settleJobs,
  run(context) {
    const { project } = context;
    const { proposals, drifts, resolverOf, waiting } = cardsToDecide(project);
    const traceProposalIds = new Set(
      drifts.flatMap(({ fields }) => (fields.divergence.length > 0 ? idKey(fields.proposal ?? "") : [])),
    );
    const drafts = project
      .deck("proposal")
      .cards.filter(({ id, fields }) => fields.status === "draft" && !traceProposalIds.has(idKey(id)));
    const draftedRequestIds = new Set(drafts.map(({ fields }) => fields.request));
    const requests = requestsOf(project).filter(({ id }) => !draftedRequestIds.has(id));
    const withAgent = new Set(project.jobs.filter(isActive).flatMap((job) => job.drifts));
    const tasks = project.deck("task").cards.map((task) => taskView(project, task));
    const models = new Map(Object.entries(DESIGN_MODELS.read(project.files)));
    const inWriting: {
      kind: string;
      id: string;
      number: string | null;
      title: string;
      status: "announced" | "requested" | "sent" | "draft";
    }[] = [
      ...requests.map(({ id, title }) => ({
        kind: "request",
        id,
        number: null,
        title,
        status: project.jobs.some((job) => job.request === id && isActive(job))
          ? ("sent" as const)
          : ("requested" as const),
      })),
      ...announced(context).map(({ kind, id, title }) => ({
        kind,
        id,
        number: null,
        title,
        status: "announced" as const,
      })),
      ...drafts.map((draft) => ({
        ...proposalView(project, draft),
        kind: "proposal",
        status: "draft" as const,
      })),
    ];
    return succeed({
      inWriting,
      toDecide: {
        proposals: proposals.map((open) => proposalView(project, open)),
        drifts: drifts.map((drift) => {
          const resolver = resolverOf(drift);
          const resolvedIn = resolver ? cardView(project, resolver) : null;
          return { ...driftView(project, drift), isWithAgent: withAgent.has(drift.id), resolvedIn };
        }),
        /** A Drift that one of these Proposals resolves is no decision of its own. */
        count: waiting.length,
      },
      todo: tasks.filter(({ column }) => column === "todo"),
      doing: tasks.filter(({ column }) => column === "doing"),
      done: tasks.filter(({ column }) => column === "done"),
      /** The Proposals that those Tasks come from. */
      designs: [...new Set(tasks.map(({ proposal }) => project.deck("proposal").get(proposal)))].flatMap(
        (design) =>
          design ? { ...cardView(project, design), model: models.get(idKey(design.id)) ?? "" } : [],
      ),
      /** Why another Run, Clear, Resolve and Delete have to wait. */
      busy: whyBusy(context),
      broken: [...listSetAsideChanges(project), ...brokenOf(project, "proposal", "drift", "task")],
    });
  },
});
