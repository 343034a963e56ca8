import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { cardView } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { flag, optionalText, someProse, statement } from "../input-fields.ts";
import { listCriterionHistories } from "../missions/contract.ts";
import { outputSchema, STEP_FIELDS } from "../missions/define-steps.ts";
import {
  briefText,
  defineView,
  designRequest,
  getDefineProgress,
  getStepHistory,
  MOST_QUESTIONS,
} from "../missions/define.ts";
import { listStepForks, toForkView } from "../missions/forks.ts";
import {
  addRecord,
  assertNotForked,
  findMission,
  findRecord,
  listBrokenRecords,
  openMission,
  type Mission,
} from "../missions/records.ts";
import { stepContract } from "../missions/step-contract.ts";
import { getOriginalId } from "../missions/supersession.ts";
import { STEPS, type StepName } from "../missions/words.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import { describeIssue } from "../parse-input.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { refreshReports } from "./mission-reports.ts";
import { addRequest, requestsOf } from "./requests.ts";

const missionInput = () => z.strictObject({ mission: optionalText() });

const defineOf = (project: Project, mission: Mission) =>
  defineView(project, mission) ??
  refuse(
    "no-define",
    "DEFINE is for a Mission with the perspective `product_engineer`.",
    "Change that with `trama mission workflow set`.",
  );

const getDefineProblems = (project: Project, mission: Mission) => ({
  forks: listStepForks(project, mission).map((fork) => toForkView(project, fork)),
  broken: listBrokenRecords(project, mission, ["step", "question"]),
});

export const missionDefineStatus = defineOperation({
  input: missionInput,
  run({ project }, input) {
    const mission = findMission(project, input.mission);
    return succeed({
      mission: mission.id,
      ...defineOf(project, mission),
      ...getDefineProblems(project, mission),
    });
  },
});

export const missionDefineNext = defineOperation({
  input: missionInput,
  run({ project }, input) {
    const mission = findMission(project, input.mission);
    const { next: step, steps, questions, complete } = defineOf(project, mission);
    const previous = steps.at(-1);
    return succeed({
      mission: mission.id,
      objective: mission.title,
      complete,
      step,
      purpose: step && STEP_FIELDS[step].purpose,
      skill: step && "trama-define",
      contract: step && stepContract(step),
      /** What the output's `references` has to include. */
      references: step && previous ? [{ step: previous.step, revision: previous.revision }] : [],
      accepted: steps,
      questions,
      questionsLeft: Math.max(0, MOST_QUESTIONS - questions.length),
      ...getDefineProblems(project, mission),
    });
  },
});

type Fault = { readonly code: string; readonly field: string; readonly message: string };

function refuseStep(...faults: Fault[]): never {
  const { code: kind, field, message } = faults[0]!;
  const others = faults.slice(1, 8).map((fault) => fault.message);
  return refuse(
    kind,
    message,
    [...others, "The step stays open: `trama mission define next` has its contract."].join(" "),
    { field, faults },
  );
}

function checkedOutput(
  step: StepName,
  given: unknown,
  accepted: readonly { step: StepName; revision: number }[],
) {
  const parsed = outputSchema(step).safeParse(given, { reportInput: true });
  if (!parsed.success)
    refuseStep(
      ...parsed.error.issues.map((issue) => ({
        code:
          issue.path[0] === "references" && issue.path.length > 1
            ? "bad-reference"
            : issue.input === undefined || issue.code === "too_small"
              ? "missing-field"
              : "invalid-field",
        field:
          issue.code === "unrecognized_keys"
            ? [...issue.path, issue.keys[0]].join(".")
            : issue.path.join(".") || "output",
        message: describeIssue({ issues: [issue] }),
      })),
    );
  const cited = ((parsed.data.references ?? []) as (string | (typeof accepted)[number])[]).filter(
    (reference) => typeof reference !== "string",
  );
  const isSame = (a: (typeof cited)[number]) => (b: typeof a) =>
    a.step === b.step && a.revision === b.revision;
  const bad = (message: string): never => refuseStep({ code: "bad-reference", field: "references", message });
  const stranger = cited.find((reference) => !accepted.some(isSame(reference)));
  if (stranger)
    bad(
      `Revision ${stranger.revision} of ${code(stranger.step)} is not the latest accepted one of an earlier step.`,
    );
  const previous = accepted.at(-1);
  if (previous && !cited.some(isSame(previous)))
    bad(`\`references\` has to include ${code(JSON.stringify(previous))}.`);
  return parsed.data;
}

export const missionDefineSubmit = defineOperation({
  input: () =>
    z.strictObject({ mission: optionalText(), step: z.string(), output: z.unknown(), revise: flag() }),
  writes: always,
  afterwards: refreshReports,
  run(context, { step: name, revise, ...input }) {
    const { project } = context;
    const mission = openMission(project, input.mission);
    const { next } = defineOf(project, mission);
    const { accepted, fork } = getDefineProgress(project, mission);
    if (fork && !revise) assertNotForked(`The step ${code(fork.step)}`, fork.heads);
    const at = (STEPS as readonly string[]).indexOf(name);
    const step = STEPS[at];
    if (!step || (step !== next && !(revise && at < accepted.length))) {
      const again =
        step && at < accepted.length ? " To redo an accepted one, and all after it, add `--revise`." : "";
      refuseStep({
        code: "out-of-order",
        field: "step",
        message: `${next ? `The next step is ${code(next)}, not ${code(name)}.` : "DEFINE is finished."}${again}`,
      });
    }
    const earlier = accepted.slice(0, at);
    const output = checkedOutput(
      step,
      input.output,
      earlier.map(({ card, revision }) => ({ step: card.fields.step, revision })),
    );
    const isBrief = step === "product_brief";
    const changes = new Changes(context);
    const title = isBrief ? `Product Brief: ${mission.title}` : step.replace("_", " ");
    const history = getStepHistory(project, mission, step);
    const previous = earlier.at(-1)?.card;
    const card = addRecord(
      changes,
      mission,
      "step",
      title,
      { step, after: previous && getOriginalId(previous), output, supersedes: history.nextSupersedes },
      isBrief ? briefText(output) : "",
    );
    const revision = history.records.length + 1;
    return succeed(
      {
        ...cardView(project, card),
        mission: mission.id,
        step,
        revision,
        next: STEPS[at + 1] ?? null,
        complete: isBrief,
      },
      changes.writes,
    );
  },
});

export const missionDefineQuestionRequest = defineOperation({
  input: () => z.strictObject({ mission: optionalText(), text: statement() }),
  writes: always,
  run(context, { text, ...input }) {
    const { project } = context;
    const mission = openMission(project, input.mission);
    const { questions } = defineOf(project, mission);
    const same = questions.find((question) => question.text === text);
    if (!same && questions.length >= MOST_QUESTIONS)
      refuse(
        "question-limit",
        "This Mission has had its two questions.",
        "Go on, and record what you do not know as a hypothesis or a gap.",
        { field: "text" },
      );
    const changes = new Changes(context);
    const { id } = same ?? addRecord(changes, mission, "question", text, { answer: null });
    const questionsLeft = Math.max(0, MOST_QUESTIONS - questions.length - (same ? 0 : 1));
    return succeed(
      { id, mission: mission.id, text, answer: same?.answer ?? null, questionsLeft },
      changes.writes,
    );
  },
});

export const missionDefineQuestionAnswer = defineOperation({
  input: () => z.strictObject({ mission: optionalText(), id: z.string(), text: someProse() }),
  writes: always,
  run(context, { id, text, mission }) {
    const { card } = findRecord(context.project, "question", id, mission);
    const changes = new Changes(context);
    changes.edit(card, { answer: text });
    return succeed({ id: card.id, text: card.title, answer: text }, changes.writes);
  },
});

/** The Proposal that answers the request then belongs to the Mission. */
export const missionDefineSend = defineOperation({
  input: missionInput,
  writes: always,
  run(context, input) {
    const { project } = context;
    const mission = openMission(project, input.mission);
    const { brief, questions } = defineOf(project, mission);
    if (!brief)
      refuse(
        "no-brief",
        "There is no Product Brief yet.",
        "`trama mission define next` says what comes first.",
      );
    for (const { id, forkedRevisions } of listCriterionHistories(project, mission))
      assertNotForked(`The criterion ${code(id)}`, forkedRevisions);
    const text = designRequest(project, mission, { brief: brief.text, questions });
    const waiting = requestsOf(project).find((request) => request.text.trim() === text.trim());
    if (waiting) return succeed({ mission: mission.id, request: waiting.id, path: waiting.path });
    const changes = new Changes(context);
    const { id, path } = addRequest(changes, text);
    addRecord(changes, mission, "link", "The Product Brief, as a design request", {
      type: "request",
      target: id,
    });
    return succeed({ mission: mission.id, request: id, path }, changes.writes);
  },
});
