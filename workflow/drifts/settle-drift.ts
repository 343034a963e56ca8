import { carry, type Renames } from "../../compiler/references.ts";
import { count } from "../../compiler/wording.ts";
import { isSameId, isUndecided, type Drift } from "../cards/card.ts";
import { labelOf } from "../cards/find-card.ts";
import type { Changes, NewCard } from "../changes.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { moveTask } from "../tasks/claims.ts";
import { addTask } from "../tasks/new-task.ts";
import { readDriftBody, type FixOption } from "./drift-body.ts";
import { listKeepCodeProposals } from "./keep-code-proposals.ts";

export interface Decision {
  readonly decision: "fix-code" | "proposal" | "dismissed";
  /** Counted from 1. By default the first, which is the recommendation. */
  readonly option?: number | null | undefined;
  readonly note?: string | null | undefined;
}

/** Nothing for a Drift that has no options, unless one was asked for. */
export function chosenOption(
  project: Project,
  drift: Drift,
  option: Decision["option"],
): FixOption | undefined {
  const { options } = readDriftBody(project.bodyOf(drift));
  const chosen = options[(option ?? 1) - 1];
  if (chosen || !option) return chosen;
  const message = `Drift ${labelOf(project, drift)} has ${count(options.length, "fix option")}, so there is no option ${option}.`;
  return refuse("unknown-option", message, "Options count from 1; `trama drift show` lists them.");
}

interface Circumstances {
  /** More fields for the Drift's card. */
  readonly record: object;
  /** The Proposal whose approval settles it. */
  readonly proposal?: string;
  readonly renames?: Renames;
}

/** Closes an open Drift and frees what it held up. Gives the fix Task, if the code is to be fixed. */
export function settleDrift(
  changes: Changes,
  drift: Drift,
  { decision, option, note }: Decision,
  circumstances: Circumstances,
): NewCard | undefined {
  const { project } = changes.context;
  const { record, proposal, renames = new Map<string, string>() } = circumstances;
  const chosen = decision === "fix-code" ? chosenOption(project, drift, option) : undefined;
  const refs = drift.fields.refs.map((ref) => carry(ref, renames));
  const fix =
    decision === "fix-code"
      ? addTask(changes, {
          title: `Fix: ${drift.title}`,
          body: [chosen && `Chosen fix: ${chosen.title}`, chosen?.text, note && `The developer adds: ${note}`]
            .filter(Boolean)
            .join("\n\n"),
          technical: refs.every((ref) => /^requirements\/|^specs(#|$)/.test(ref)),
          refs,
          drift: drift.id,
        })
      : undefined;

  changes.edit(drift, {
    status: "resolved",
    resolution: decision,
    ...(fix && { task: fix.id }),
    ...(chosen && { option: option ?? 1 }),
    ...(note && { note }),
    ...(decision === "proposal" && { proposal }),
    asked: undefined,
    ...record,
  });
  for (const origin of drift.fields.origin.map((id) => project.deck("task").get(id))) {
    if (origin?.fields.column === "doing") moveTask(changes, origin, "todo", null);
  }
  setAttachedAside(changes, drift, proposal, record);
  // Approving one of these later would change the Model against this decision.
  if (decision !== "proposal")
    for (const conflicting of listKeepCodeProposals(project, drift))
      if (conflicting.id !== proposal) changes.edit(conflicting, { status: "discarded", ...record });
  return fix;
}

function setAttachedAside(
  changes: Changes,
  drift: Drift,
  approved: string | undefined,
  record: object,
): void {
  const { project } = changes.context;
  const attached = project.deck("proposal").get(drift.fields.proposal);
  if (!attached || !isUndecided(attached) || attached.id === approved) return;
  const isStillWanted = project
    .deck("drift")
    .cards.some(
      (other) =>
        other !== drift && other.fields.status === "open" && isSameId(other.fields.proposal, attached.id),
    );
  if (!isStillWanted) changes.edit(attached, { status: "discarded", ...record });
}
