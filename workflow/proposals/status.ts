import type { Proposal } from "../cards/card.ts";
import { labelOf } from "../cards/find-card.ts";
import type { Changes } from "../changes.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";

type Status = Proposal["fields"]["status"];

export function expectStatus(
  project: Project,
  proposal: Proposal,
  allowed: readonly Status[],
  action: string,
): void {
  const { status } = proposal.fields;
  if (allowed.includes(status)) return;
  const label = labelOf(project, proposal);
  const hint =
    status === "draft"
      ? `Submit it first: \`trama proposal submit ${label}\`.`
      : "A decision is final. Write a new Proposal.";
  refuse(
    "wrong-status",
    `Proposal ${label} is ${status === "draft" ? "a draft" : status}, so it cannot be ${action}.`,
    hint,
  );
}

/** Any change returns an open Proposal to draft, so that nobody approves what they have not seen. */
export function reopenDraft(changes: Changes, proposal: Proposal): void {
  expectStatus(changes.context.project, proposal, ["draft", "open"], "changed");
  if (proposal.fields.status === "open") changes.edit(proposal, { status: "draft" });
}
