import * as z from "zod/mini";
import { fold } from "../../compiler/names.ts";
import { OverlapIndex } from "../../compiler/overlap.ts";
import { referenceKey } from "../../compiler/references.ts";
import { developerDecision } from "../caller.ts";
import { idKey, isSameId, type Drift, type Task } from "../cards/card.ts";
import { findCardRefs } from "../cards/card-refs.ts";
import { cardView, findCard, labelOf } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { addDrift } from "../drifts/add-drift.ts";
import { BY_AUTOPILOT, whyNotAutopilot } from "../drifts/autopilot.ts";
import { readDriftBody } from "../drifts/drift-body.ts";
import { findOpenDrift } from "../drifts/find-open-drift.ts";
import { settleDrift } from "../drifts/settle-drift.ts";
import { flag, line, optionalText, positive, prose, someProse, someTexts, texts } from "../input-fields.ts";
import { expectNoRun } from "../jobs/exclusive.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { approve } from "../proposals/approve.ts";
import { getFindings, prepareFindings } from "../proposals/findings.ts";
import { expectStatus } from "../proposals/status.ts";
import { assertCardVersion, getCardVersion } from "../proposals/version.ts";
import { refuse } from "../refusal.ts";
import { moveTask } from "../tasks/claims.ts";
import { brokenOf, driftView, linkTo } from "../views/card-views.ts";

const FEWEST_OPTIONS = 2;
const MOST_OPTIONS = 5;

function createOverlapTest(
  project: Project,
  refs: readonly string[],
): (otherRefs: readonly string[]) => boolean {
  const index = new OverlapIndex<true>(() => project.model);
  index.add(true, refs);
  return (otherRefs) => index.overlapping(otherRefs, 1).length > 0;
}

function driftsOn(project: Project, refs: readonly string[]): Drift[] {
  const isOverlapping = createOverlapTest(project, refs);
  return project.deck("drift").cards.filter(({ fields }) => isOverlapping(fields.refs));
}

/** The unfinished Tasks that an open `drift` was found in or overlaps. */
function listBlockedTasks(project: Project, { fields: { status, refs, origin } }: Drift): Task[] {
  if (status !== "open") return [];
  const originIds = new Set(origin.map(idKey));
  const isOverlapping = createOverlapTest(project, refs);
  return project
    .deck("task")
    .cards.filter(
      ({ id, fields }) =>
        fields.column !== "done" && (originIds.has(idKey(id)) || isOverlapping(fields.refs)),
    );
}

/** The open Drift that says the same, and the resolved one that this would be a return of. */
function likeThis(
  project: Project,
  title: string,
  refs: readonly string[],
): { twin?: Drift; previous?: Drift } {
  const keysOf = (some: readonly string[]): string => some.map(referenceKey).sort().join("\n");
  const hasTitle = (drift: Drift): boolean => fold(drift.title) === fold(title);
  const near = driftsOn(project, refs);
  return {
    twin: near.find((drift) => drift.fields.status === "open" && hasTitle(drift)),
    previous: near.findLast(
      (drift) =>
        drift.fields.status === "resolved" &&
        (hasTitle(drift) ||
          (drift.fields.resolution === "fix-code" && keysOf(drift.fields.refs) === keysOf(refs))),
    ),
  };
}

export const driftNew = defineOperation({
  input: () =>
    z.strictObject({
      title: line(),
      refs: someTexts(),
      happens: someProse(),
      should: someProse(),
      where: someProse(),
      options: z._default(z.array(z.strictObject({ title: line(), text: someProse() })), []),
      critical: flag(),
      task: optionalText(),
      proposal: optionalText(),
      previous: optionalText(),
    }),
  writes: always,
  run(context, { title, critical, ...input }) {
    const { project } = context;
    const attached = input.proposal === undefined ? undefined : findCard(project, "proposal", input.proposal);
    if (attached) expectStatus(project, attached, ["draft", "open"], "attached to a Drift");
    const { length } = input.options;
    if (length > MOST_OPTIONS || (length < FEWEST_OPTIONS && (length > 0 || !attached))) {
      refuse(
        "invalid-options",
        `A Drift has two to five fix options, and this has ${length}.`,
        "Give each as `--option <title> --option-text <text>`, the recommendation first. With `--proposal` there may be none.",
      );
    }
    const refs = findCardRefs([project], input.refs).map(({ ref }) => ref);
    const origin = input.task === undefined ? undefined : findCard(project, "task", input.task);
    const { twin, ...guess } = likeThis(project, title, refs);
    const previous =
      input.previous === undefined ? guess.previous : findCard(project, "drift", input.previous);

    const changes = new Changes(context);
    const toPark = origin?.fields.column === "done" ? undefined : origin;
    if (toPark) moveTask(changes, toPark, "doing", null);
    const parked = toPark ? cardView(project, toPark) : null;
    if (twin) {
      const isNewOrigin = origin && !twin.fields.origin.some((id) => isSameId(id, origin.id));
      if (critical && !twin.fields.critical) changes.edit(twin, { critical });
      if (isNewOrigin) changes.edit(twin, { origin: [...twin.fields.origin, origin.id] });
      return succeed(
        { ...cardView(project, twin), isDuplicate: true, parked, previous: twin.fields.previous },
        changes.writes,
      );
    }
    const drift = addDrift(changes, {
      ...input,
      title,
      refs,
      critical,
      proposal: attached?.id,
      origin: origin?.id,
      previous: previous?.id,
    });
    return succeed(
      { ...cardView(project, drift), isDuplicate: false, parked, previous: previous?.id ?? null },
      changes.writes,
    );
  },
});

export const driftList = defineOperation({
  input: () => z.strictObject({ all: flag(), refs: texts() }),
  run({ project }, { all, refs }) {
    const near =
      refs.length === 0
        ? project.deck("drift").cards
        : driftsOn(
            project,
            findCardRefs([project], refs).map(({ ref }) => ref),
          );
    const drifts = near.filter(({ fields }) => all || fields.status === "open");
    return succeed({
      drifts: drifts.map((drift) => driftView(project, drift)),
      broken: brokenOf(project, "drift"),
    });
  },
});

export const driftShow = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run({ project }, { id }) {
    const drift = findCard(project, "drift", id);
    const body = project.bodyOf(drift);
    return succeed({
      ...driftView(project, drift),
      version: getCardVersion(project, drift),
      body,
      ...readDriftBody(body),
      blocks: listBlockedTasks(project, drift).map((task) => linkTo(project, task)),
      /** Whether autopilot may choose the recommended fix. */
      autopilot: drift.fields.status === "open" && whyNotAutopilot(project, drift) === undefined,
    });
  },
});

export const driftResolve = defineOperation({
  input: () =>
    z.strictObject({
      id: z.string(),
      fixCode: flag(),
      acceptProposal: flag(),
      dismiss: flag(),
      autopilot: flag(),
      option: z.optional(positive()),
      note: z.optional(prose()),
      asked: optionalText(),
      expectedVersion: optionalText(),
      expectedProposalVersion: optionalText(),
    }),
  writes: always,
  prepare: ({ project }, { id, acceptProposal }) =>
    acceptProposal
      ? prepareFindings(project, project.deck("proposal").get(findCard(project, "drift", id).fields.proposal))
      : undefined,
  run(context, { id, fixCode, acceptProposal, dismiss, autopilot, option, note, asked, ...input }, prepared) {
    const { project, caller } = context;
    if ([fixCode || autopilot, acceptProposal, dismiss].filter(Boolean).length !== 1) {
      refuse(
        "invalid-input",
        "Give one of `--fix-code`, `--accept-proposal`, `--dismiss` and `--autopilot`.",
      );
    }
    if (option !== undefined && (!fixCode || autopilot))
      refuse("invalid-input", "`--option` goes only with `--fix-code`.");
    expectNoRun(context, "resolve a Drift", { itsAgent: true });
    const record = autopilot ? BY_AUTOPILOT : developerDecision(caller, asked, "resolve a Drift");
    // During a job Trama may have been quicker.
    const named = findCard(project, "drift", id);
    const isDecided = autopilot && named.fields.resolvedBy === BY_AUTOPILOT.resolvedBy;
    const drift = isDecided ? named : findOpenDrift(project, id);
    assertCardVersion(project, drift, input.expectedVersion);
    const label = labelOf(project, drift);
    const why = autopilot ? whyNotAutopilot(project, drift) : undefined;
    if (why)
      refuse(
        "developer-only",
        `Autopilot may not decide Drift ${label}: ${why}.`,
        "Leave it for the developer.",
      );

    const changes = new Changes(context);
    const answer = (
      resolution: string,
      task: Parameters<typeof cardView>[1] | undefined,
      findings: ReturnType<typeof getFindings> | null = null,
    ) =>
      succeed(
        {
          ...cardView(project, drift),
          resolution,
          task: task?.id ?? null,
          taskNumber: task ? project.numbering.of(task) : null,
          /** Those of the accepted Proposal; null for another decision. */
          findings,
        },
        changes.writes,
      );
    if (isDecided) return answer("fix-code", project.deck("task").get(drift.fields.task));
    if (!acceptProposal) {
      const decision = dismiss ? "dismissed" : "fix-code";
      return answer(decision, settleDrift(changes, drift, { decision, option, note }, { record }));
    }
    const attached =
      project.deck("proposal").get(drift.fields.proposal) ??
      refuse(
        "no-proposal",
        `Drift ${label} has no Proposal attached.`,
        "To keep the code, have the agent write a resolution Proposal: the skill `trama-resolve-drifts`.",
      );
    assertCardVersion(project, attached, input.expectedProposalVersion);
    // The draft that `trace` wrote is whole, and has nobody to submit it.
    const isReady = attached.fields.status === "draft" && drift.fields.divergence.length > 0;
    const submitted = isReady
      ? { ...attached, fields: { ...attached.fields, status: "open" as const } }
      : attached;
    const { drifts, preview } = approve(changes, submitted, record, note);
    const settled = drifts.find((each) => each.id === drift.id)!;
    return answer(settled.resolution, settled.task, getFindings(preview, prepared));
  },
});
