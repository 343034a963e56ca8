import { outermostRemoved } from "../../compiler/diff/scope.ts";
import { code } from "../../compiler/wording.ts";
import { isSameId, type Card, type Proposal } from "../cards/card.ts";
import { CARD_KINDS, nameOf } from "../cards/card-kinds.ts";
import { labelOf } from "../cards/find-card.ts";
import type { Changes, NewCard } from "../changes.ts";
import { settleDrift, type Decision } from "../drifts/settle-drift.ts";
import { refuse } from "../refusal.ts";
import { carryCards, openCards } from "../rename/carry-cards.ts";
import { installedFolders, requirementSkillWrites } from "../skill-writes.ts";
import { addTask, boardFields } from "../tasks/new-task.ts";
import { refuseObstacles } from "./obstacles.ts";
import { Preview } from "./preview.ts";
import { expectStatus } from "./status.ts";
import { folderOf, tasksIn } from "./touched-files.ts";

export interface Approval {
  /** Those now in To do. */
  readonly tasks: readonly NewCard[];
  readonly drifts: readonly {
    readonly id: string;
    readonly resolution: Decision["decision"];
    readonly task: NewCard | undefined;
  }[];
  /** The open cards whose references followed a rename. */
  readonly carried: readonly Card[];
  /** The Drifts that it lists and that were resolved meanwhile. */
  readonly skipped: readonly Card[];
  /** It brought no Tasks, so a scan of its scope has to find the work. */
  readonly needsScan: boolean;
  /** The Model before and after the approval. */
  readonly preview: Preview;
}

/** Everything that approval does, as one change. `record` is what the developer's decision leaves on the cards. */
export function approve(changes: Changes, proposal: Proposal, record: object, note?: string): Approval {
  const { project } = changes.context;
  expectStatus(project, proposal, ["open"], "approved");
  const preview = new Preview(project, proposal);
  const [first] = preview.foundation.pending;
  if (first) {
    const message = `Proposal ${labelOf(project, proposal)} is written on top of ${labelOf(project, first)}, which is not approved yet.`;
    refuse("requires-unapproved", message, `Decide ${labelOf(project, first)} first.`);
  }
  refuseObstacles(preview, "approved");

  for (const { path, content } of preview.files)
    changes.put({ path: `.trama/${path}`, text: content as string | null });
  changes.edit(proposal, { status: "approved", ...record });
  const carried =
    preview.diff.renames.size === 0
      ? []
      : carryCards(
          changes,
          openCards(project).filter(({ path }) => !path.startsWith(`${folderOf(proposal)}/`)),
          preview.diff.renames,
        );
  const brought = bringTasks(changes, proposal);
  const removals = addRemovalTasks(changes, preview);
  const drifts = settleDrifts(changes, preview, record, note);
  changes.put(...requirementSkillWrites(project, preview.model, installedFolders(project)).writes);
  return {
    tasks: [...brought, ...removals, ...drifts.flatMap(({ task }) => task ?? [])],
    preview,
    drifts,
    carried,
    skipped: proposal.fields.drifts
      .map(({ drift }) => project.deck("drift").get(drift)!)
      .filter(({ fields }) => fields.status !== "open"),
    needsScan:
      brought.length === 0 &&
      proposal.fields.kind === "change" &&
      preview.diff.changes.some(({ change }) => change !== "removed"),
  };
}

function bringTasks(changes: Changes, proposal: Proposal): NewCard[] {
  const { project } = changes.context;
  return tasksIn(project, proposal).cards.map((task) => {
    const card = { ...task, path: `${CARD_KINDS.task.folder}/${nameOf("task", task.path)}` };
    changes.put({ path: card.path, text: project.cardText(task) });
    changes.edit(card, {
      column: "todo",
      ...boardFields(changes, { drift: task.fields.drift ?? undefined, proposal: proposal.id }),
    });
    project.numbering.assign(card);
    return card;
  });
}

function addRemovalTasks(changes: Changes, { proposal, diff }: Preview): NewCard[] {
  // An import or a resolution brings the map in line with the code, so what it removes has no code.
  if (proposal.fields.kind !== "change") return [];
  return outermostRemoved(diff.changes).map(({ ref, container, before }) =>
    addTask(changes, {
      title: `Remove code of ${ref}`,
      body: `The Model no longer has ${code(ref)}. Remove the code and the tests that exist only for it.${before ? `\n\nIt said:\n\n${before.replace(/^/gm, "> ")}` : ""}`,
      technical: container === null,
      refs: container === null ? [] : [container],
      proposal: proposal.id,
    }),
  );
}

/** Those that it lists and those that it is attached to, if they are still open. */
function settleDrifts(
  changes: Changes,
  { proposal, diff }: Preview,
  record: object,
  note: string | undefined,
): Approval["drifts"] {
  return changes.context.project.deck("drift").cards.flatMap((drift) => {
    const listed = proposal.fields.drifts.findLast((entry) => isSameId(entry.drift, drift.id));
    const decision =
      listed ??
      (isSameId(drift.fields.proposal, proposal.id) ? ({ decision: "proposal", note } as const) : undefined);
    if (!decision || drift.fields.status !== "open") return [];
    const task = settleDrift(changes, drift, decision, {
      record,
      proposal: proposal.id,
      renames: diff.renames,
    });
    return { id: drift.id, resolution: decision.decision, task };
  });
}
