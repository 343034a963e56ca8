import * as z from "zod/mini";
import { code, codeList } from "../../compiler/wording.ts";
import { isSameId } from "../cards/card.ts";
import { cardView, findCard } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { line, optionalText, prose } from "../input-fields.ts";
import { addEvidence, evidenceFields } from "../missions/add-evidence.ts";
import { executionViews } from "../missions/executions.ts";
import { addRecord, findRecord, openMission, type Mission } from "../missions/records.ts";
import { ACTORS, EXECUTION_STATUSES } from "../missions/words.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { errorCode, refuse } from "../refusal.ts";

export const executionStart = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      title: z.optional(line()),
      task: optionalText(),
      actor: z.optional(z.enum(ACTORS)),
      by: z.optional(line()),
    }),
  writes: always,
  run(context, input) {
    const { project, caller } = context;
    const mission = openMission(project, input.mission);
    const { actor = caller.agent === null ? "human" : "agent", by = caller.agent ?? undefined } = input;
    const task = input.task === undefined ? undefined : findCard(project, "task", input.task);
    const title = input.title ?? task?.title ?? refuse("invalid-input", "Give a `--title` or a `--task`.");
    const changes = new Changes(context);
    const card = addRecord(changes, mission, "execution", title, {
      status: "in_progress",
      actor,
      by,
      task: task?.id,
    });
    return succeed(
      { ...cardView(project, card), mission: mission.id, status: "in_progress" },
      changes.writes,
    );
  },
});

/** An Execution of its own, or a Task that is one. */
function findExecution(
  project: Project,
  argument: string,
  named: string | undefined,
): { id: string; mission: Mission } {
  try {
    const { card, mission } = findRecord(project, "execution", argument, named);
    return { id: card.id, mission };
  } catch (error) {
    const task = project.deck("task").get(project.numbering.idFor("task", argument) ?? argument);
    if (!task || errorCode(error) !== "unknown-execution") throw error;
    const missions =
      named === undefined
        ? project.deck("mission").cards.filter(({ fields }) => fields.status === "open")
        : [openMission(project, named)];
    const having = missions.filter((mission) =>
      executionViews(project, mission).some((execution) => isSameId(execution.task, task.id)),
    );
    if (having.length > 1)
      refuse(
        "ambiguous-mission",
        `That Task is in several Missions: ${codeList(having.map(({ id }) => id))}.`,
        "Name one with `--mission`.",
      );
    const hint =
      "Link its Proposal with `trama mission link-proposal`, or use `trama execution start --task <task>`.";
    return {
      id: task.id,
      mission:
        having[0] ??
        refuse("unknown-execution", `Task ${code(argument)} is no Execution of an open Mission.`, hint),
    };
  }
}

export const executionUpdate = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      id: z.string(),
      status: z.enum(EXECUTION_STATUSES),
      note: z.optional(prose()),
    }),
  writes: always,
  run(context, { status, note, ...input }) {
    const { project } = context;
    const { id, mission } = findExecution(project, input.id, input.mission);
    const card =
      project.deck("execution").get(id) ??
      refuse(
        "execution-is-task",
        "This Execution is a Task, and follows it.",
        "Move that with `trama task move`.",
      );
    const old = card.fields.status;
    if (old !== status && old !== "in_progress" && old !== "blocked")
      refuse("execution-ended", `This Execution is ${old} already.`, "Start another.");
    const changes = new Changes(context);
    changes.edit(card, { status, ...(note && { note }) });
    return succeed({ ...cardView(project, card), mission: mission.id, status }, changes.writes);
  },
});

export const evidenceAdd = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      execution: z.string(),
      ...evidenceFields(),
      by: z.optional(line()),
      asked: optionalText(),
    }),
  writes: always,
  run(context, input) {
    const { project } = context;
    const { id: execution, mission } = findExecution(project, input.execution, input.mission);
    const changes = new Changes(context);
    const card = addEvidence(changes, mission, execution, input);
    return succeed({ ...cardView(project, card), mission: mission.id, execution }, changes.writes);
  },
});
