import * as z from "zod/mini";
import { withFenceClosed } from "../../language/headings.ts";
import { developerDecision } from "../caller.ts";
import type { Proposal } from "../cards/card.ts";
import { asProse } from "../cards/card-text.ts";
import { cardView, findCard, labelOf } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { flag, optionalText, prose } from "../input-fields.ts";
import { proposalsOf } from "../missions/executions.ts";
import { addRecord } from "../missions/records.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { approve, type Approval } from "../proposals/approve.ts";
import { getFindings, prepareFindings } from "../proposals/findings.ts";
import { refuseObstacles } from "../proposals/obstacles.ts";
import { Preview } from "../proposals/preview.ts";
import { expectStatus } from "../proposals/status.ts";
import { tasksIn } from "../proposals/touched-files.ts";
import { assertCardVersion } from "../proposals/version.ts";
import { refuse } from "../refusal.ts";
import { warningChanges } from "../views/behaviour.ts";
import { addRequest, requestsOf } from "./requests.ts";

export const proposalSubmit = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  writes: always,
  prepare: ({ project }, { id }) => prepareFindings(project, findCard(project, "proposal", id)),
  run(context, { id }, prepared) {
    const { project } = context;
    const proposal = findCard(project, "proposal", id);
    expectStatus(project, proposal, ["draft", "open"], "submitted");
    const preview = new Preview(project, proposal);
    if (
      preview.files.length +
        Object.keys(proposal.fields.base).length +
        proposal.fields.drifts.length +
        tasksIn(project, proposal).cards.length ===
      0
    ) {
      const label = labelOf(project, proposal);
      refuse(
        "empty-proposal",
        `Proposal ${label} changes nothing.`,
        `Add a file with \`trama proposal edit ${label} <path>\`.`,
      );
    }
    refuseObstacles(preview, "submitted");

    const changes = new Changes(context);
    if (proposal.fields.status === "draft") changes.edit(proposal, { status: "open" });
    for (const request of requestsOf(project))
      if (request.id === proposal.fields.request) changes.put({ path: request.path, text: null });
    const { gained } = warningChanges(preview.before, preview.compilation, preview.diff);
    return succeed(
      {
        ...cardView(project, proposal),
        status: "open",
        newWarnings: gained,
        findings: getFindings(preview, prepared),
      },
      changes.writes,
    );
  },
});

const approvalView = (project: Project, { tasks, drifts, needsScan, carried, skipped }: Approval) => ({
  tasks: tasks.map((task) => cardView(project, task)),
  drifts: drifts.map(({ id, resolution, task }) => ({
    id,
    number: project.numbering.of({ kind: "drift", id }),
    resolution,
    task: task?.id ?? null,
  })),
  carried: carried.map((card) => cardView(project, card)),
  skipped: skipped.map((card) => cardView(project, card)),
  needsScan,
});

export const proposalApprove = defineOperation({
  input: () => z.strictObject({ id: z.string(), asked: optionalText(), expectedVersion: optionalText() }),
  writes: always,
  prepare: ({ project }, { id }) => prepareFindings(project, findCard(project, "proposal", id)),
  run(context, { id, asked, expectedVersion }, prepared) {
    const { project, caller } = context;
    const record = developerDecision(caller, asked, "approve a Proposal");
    const proposal = findCard(project, "proposal", id);
    assertCardVersion(project, proposal, expectedVersion);
    const changes = new Changes(context);
    const approval = approve(changes, proposal, record);
    return succeed(
      {
        ...cardView(project, proposal),
        status: "approved",
        ...approvalView(project, approval),
        findings: getFindings(approval.preview, prepared),
      },
      changes.writes,
    );
  },
});

/** A design request for another version of a Proposal, which belongs to the same open Missions. */
function requestRevision(changes: Changes, proposal: Proposal): string {
  const { project } = changes.context;
  const title = `Revise: ${proposal.title}`;
  const { id } = addRequest(
    changes,
    `${title}\n\nI rejected this Proposal. Read it and its Feedback with \`trama proposal show ${proposal.id}\`, and write a new one.`,
  );
  for (const mission of project.deck("mission").cards)
    if (mission.fields.status === "open" && proposalsOf(project, mission).includes(proposal))
      addRecord(changes, mission, "link", title, { type: "request", target: id });
  return id;
}

export const proposalReject = defineOperation({
  input: () =>
    z.strictObject({
      id: z.string(),
      feedback: z.optional(prose()),
      revise: flag(),
      asked: optionalText(),
      expectedVersion: optionalText(),
    }),
  writes: always,
  run(context, { id, feedback, revise, asked, expectedVersion }) {
    const { project, caller } = context;
    const record = developerDecision(caller, asked, "reject a Proposal");
    const proposal = findCard(project, "proposal", id);
    expectStatus(project, proposal, ["open"], "rejected");
    assertCardVersion(project, proposal, expectedVersion);
    const changes = new Changes(context);
    changes.edit(proposal, { status: "rejected", ...record });
    if (feedback)
      changes.rewrite(proposal, (text) => `${withFenceClosed(text)}\n## Feedback\n\n${asProse(feedback)}\n`);
    const request = revise ? requestRevision(changes, proposal) : null;
    return succeed({ ...cardView(project, proposal), status: "rejected", request }, changes.writes);
  },
});

export const proposalDiscard = defineOperation({
  input: () => z.strictObject({ id: z.string(), asked: optionalText(), expectedVersion: optionalText() }),
  writes: always,
  run(context, { id, asked, expectedVersion }) {
    const { project, caller } = context;
    const record = developerDecision(caller, asked, "discard a Proposal");
    const proposal = findCard(project, "proposal", id);
    expectStatus(project, proposal, ["draft", "open"], "discarded");
    assertCardVersion(project, proposal, expectedVersion);
    const changes = new Changes(context);
    changes.edit(proposal, { status: "discarded", ...record });
    return succeed({ ...cardView(project, proposal), status: "discarded" }, changes.writes);
  },
});
