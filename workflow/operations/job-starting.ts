import * as z from "zod/mini";
import { count } from "../../compiler/wording.ts";
import { idKey } from "../cards/card.ts";
import { findCardRefs } from "../cards/card-refs.ts";
import { findCard, labelOf } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { findOpenDrift } from "../drifts/find-open-drift.ts";
import { flag, modelName, optionalText, someProse, texts } from "../input-fields.ts";
import { expectNoRun } from "../jobs/exclusive.ts";
import { instructionFor, MODEL_SETTINGS, quoted } from "../jobs/instruction.ts";
import { addJob, type JobDraft } from "../jobs/job-changes.ts";
import { isActive } from "../jobs/job.ts";
import { DESIGN_MODELS, extentOf, stagesFor, tasksOfExtent } from "../jobs/run-extent.ts";
import { settleJobs } from "../jobs/settle-jobs.ts";
import { openMission } from "../missions/records.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import { expectStatus } from "../proposals/status.ts";
import { refuse } from "../refusal.ts";
import { mainSkillsFolder, missingSkills } from "../skill-writes.ts";
import { pickTasks } from "../tasks/pick-tasks.ts";
import { waitingView } from "../views/card-views.ts";
import { addRequest, findRequest } from "./requests.ts";

const jobOf = <const Kind extends string, Shape extends z.core.$ZodLooseShape>(kind: Kind, shape: Shape) =>
  z.strictObject({ kind: z.literal(kind), model: z.optional(modelName()), ...shape });

const jobInput = () =>
  z.discriminatedUnion("kind", [
    jobOf("design", { request: optionalText(), text: z.optional(someProse()) }),
    jobOf("scan", { refs: texts(), proposal: optionalText() }),
    jobOf("import", {}),
    jobOf("resolve", { drifts: texts(), keepCode: flag(), note: optionalText() }),
    jobOf("define", { mission: optionalText() }),
    jobOf("run", { task: optionalText(), design: optionalText() }),
  ]);

type Input<Kind> = Extract<z.output<ReturnType<typeof jobInput>>, { kind: Kind }>;
type Subject = Omit<JobDraft, "kind" | "model">;

function design(changes: Changes, input: Input<"design">): Subject {
  const { project } = changes.context;
  if ((input.text === undefined) === (input.request === undefined))
    refuse("invalid-input", "Say what to design, or name a request with `--request`.");
  const { id, title, path, text } =
    input.text === undefined ? findRequest(project, input.request!) : addRequest(changes, input.text);
  if (text.trim() === "") refuse("empty-request", "The design request is empty.", "Say what you want first.");
  const twin = project.jobs.find((job) => job.request === id && isActive(job));
  if (twin) refuse("request-sent", `This request is already with the agent of job \`${twin.id}\`.`);
  return { title: `Design: ${title}`, subject: `for the design request in ${quoted(path)}`, request: id };
}

function scan({ project }: Context, input: Input<"scan">): Subject {
  if (input.proposal !== undefined) {
    if (input.refs.length > 0) refuse("invalid-input", "Give references or a Proposal, not both.");
    const proposal = findCard(project, "proposal", input.proposal);
    expectStatus(project, proposal, ["approved"], "scanned");
    return {
      title: `Scan: ${proposal.title}`,
      subject: `on the scope of Proposal ${proposal.id}, and no more`,
    };
  }
  const refs = findCardRefs([project], input.refs).map(({ ref }) => ref);
  return refs.length === 0
    ? { title: "Scan everything", subject: "on every Machine" }
    : { title: `Scan: ${refs.join(", ")}`, subject: `on ${refs.map(quoted).join(", ")}` };
}

function resolve(context: Context, { drifts, keepCode, note }: Input<"resolve">): Subject {
  const { project } = context;
  expectNoRun(context, "resolve Drifts");
  const named = drifts.map((id) => findOpenDrift(project, id));
  const open =
    named.length > 0 ? named : project.deck("drift").cards.filter(({ fields }) => fields.status === "open");
  if (open.length === 0) refuse("no-drifts", "There are no open Drifts.");
  const which = named.length > 0 ? `on Drift ${named.map(({ id }) => id).join(", ")}` : "on all open Drifts";
  const decision = keepCode ? ". The developer has decided to keep the code" : "";
  return {
    title: `${keepCode ? "Keep the code" : "Resolve"}: ${open.length === 1 ? open[0]!.title : count(open.length, "Drift")}`,
    subject: `${which}${decision}${note?.trim() ? `. The developer adds: ${quoted(note.trim())}` : ""}`,
    drifts: open.map(({ id }) => id),
  };
}

function run(context: Context, input: Input<"run">, model: string): Subject & Pick<JobDraft, "model"> {
  const { project } = context;
  if (input.task !== undefined && input.design !== undefined)
    refuse("invalid-input", "Give a Task or a design, not both.");
  expectNoRun(context, "start another");
  const task = input.task === undefined ? undefined : findCard(project, "task", input.task);
  const design = input.design === undefined ? undefined : findCard(project, "proposal", input.design);
  const about = { task: task?.id ?? null, design: design?.id ?? null };
  const tasks = tasksOfExtent(project, extentOf(about));
  const { picked, waiting } = pickTasks(project, tasks, 1);
  if (picked.length === 0) {
    const [first] = waiting;
    refuse(
      "nothing-to-run",
      first
        ? `Nothing is runnable. Task ${labelOf(project, first.task)}: ${waitingView(project, first).message}`
        : "Nothing is runnable: no such Task is in To do.",
      "`trama board` shows what is left.",
    );
  }
  const stages =
    input.model === undefined ? stagesFor(project, [...picked, ...tasks], model) : [{ model, designs: null }];
  const which = task ? `Task ${task.id}` : design ? `the Tasks of design ${design.id}` : "all Tasks";
  return {
    title: `Run: ${(task ?? design)?.title ?? "all Tasks"}`,
    subject: `on ${which}. Take only what trama task next gives you`,
    model: stages[0]!.model,
    run: { ...about, stages, stage: 0, done: [], doneBeforeRound: 0 },
  };
}

function subjectOf(changes: Changes, input: Input<string>, model: string): Subject {
  const { context } = changes;
  switch (input.kind) {
    case "design":
      return design(changes, input);
    case "scan":
      return scan(context, input);
    case "import":
      return { title: "Import from code", subject: "on the code of this project" };
    case "resolve":
      return resolve(context, input);
    case "define": {
      const { id, title } = openMission(context.project, input.mission);
      return { title: `Define: ${title}`, subject: `on Mission ${id}` };
    }
    case "run":
      return run(context, input, model);
  }
}

/** For `launch`, which starts the agent. */
export const jobNew = defineOperation({
  input: jobInput,
  writes: always,
  first: settleJobs,
  run(context, input) {
    const { project, caller } = context;
    const model = input.model ?? project.userSettings[MODEL_SETTINGS[input.kind]];
    const changes = new Changes(context);
    const job = addJob(changes, { kind: input.kind, model, ...subjectOf(changes, input, model) });
    if (caller.agent !== null)
      refuse("developer-only", "Only the developer may launch an agent.", "Use the skill yourself.");
    changes.put(...missingSkills(project, [mainSkillsFolder(project)]).writes);
    return succeed({ ...job, instruction: instructionFor(project, job) }, changes.writes);
  },
});

export const designModel = defineOperation({
  input: () => z.strictObject({ id: z.string(), model: z._default(modelName(), "") }),
  writes: always,
  run(context, { id, model }) {
    const proposal = findCard(context.project, "proposal", id);
    const key = idKey(proposal.id);
    const others = Object.entries(DESIGN_MODELS.read(context.project.files)).filter(
      ([other]) => other !== key,
    );
    return succeed({ id: proposal.id, title: proposal.title, model }, [
      DESIGN_MODELS.write(Object.fromEntries(model ? [...others, [key, model]] : others)),
    ]);
  },
});
