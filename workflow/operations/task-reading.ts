import * as z from "zod/mini";
import { footprintOf } from "../../compiler/overlap.ts";
import { cardView, findCard, labelOf } from "../cards/find-card.ts";
import { readDriftBody } from "../drifts/drift-body.ts";
import { someTexts } from "../input-fields.ts";
import { findInProposal } from "../proposals/touched-files.ts";
import { refuse } from "../refusal.ts";
import { settleJobs } from "../jobs/settle-jobs.ts";
import { defineOperation, succeed } from "../operation.ts";
import { briefOf } from "../views/brief.ts";
import { brokenOf, taskView } from "../views/card-views.ts";

export const taskList = defineOperation({
  input: () => z.strictObject({ column: z.optional(z.enum(["todo", "doing", "done"])) }),
  first: settleJobs,
  run({ project }, { column }) {
    const tasks = project
      .deck("task")
      .cards.filter(({ fields }) => column === undefined || fields.column === column);
    return succeed({
      tasks: tasks.map((task) => taskView(project, task)),
      broken: brokenOf(project, "task", "drift"),
    });
  },
});

export const taskShow = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run({ project }, { id }) {
    const inside = /^t\d+$/i.test(id) ? undefined : findInProposal(project, id)?.proposal;
    if (inside)
      refuse(
        "unknown-task",
        "That Task is in a Proposal, and not on the Board before its approval.",
        `See \`trama proposal show ${labelOf(project, inside)}\`.`,
      );
    const task = findCard(project, "task", id);
    const drift = project.deck("drift").get(task.fields.drift);
    const design = project.deck("proposal").get(task.fields.proposal);
    return succeed({
      ...taskView(project, task, Infinity),
      body: project.bodyOf(task),
      /** The Drift that it fixes. */
      fixes: drift ? { ...cardView(project, drift), ...readDriftBody(project.bodyOf(drift)) } : null,
      /** The Proposal that it came with, whose decisions and assumptions hold for it. */
      design: design ? { ...cardView(project, design), body: project.bodyOf(design) } : null,
      ...briefOf(project, task.fields.refs),
      valid: project.isValid,
    });
  },
});

export const taskScope = defineOperation({
  input: () => z.strictObject({ ids: someTexts() }),
  run({ project }, { ids }) {
    const { model } = project;
    const refs = [...new Set(ids.flatMap((id) => findCard(project, "task", id).fields.refs))];
    const around = new Set(refs.flatMap((ref) => footprintOf(model, ref).within));
    const named = new Set(refs.map((ref) => footprintOf(model, ref).self));
    const machines = [...model.machines].filter(
      ([id, { role }]) => around.has(id) || named.has(role.feature),
    );
    return succeed({
      refs,
      machines: machines.map(([id]) => id),
      features: [...model.features.keys()].filter((id) => around.has(id)),
      actors: [...model.actors.keys()].filter((id) => around.has(id)),
    });
  },
});
