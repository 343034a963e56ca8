import * as operations from "../../workflow/operations/index.ts";
import { refuse } from "../../workflow/refusal.ts";
import { commandFor, MISSION_OPTION, type Command } from "../command.ts";
import { paragraphs } from "../markdown.ts";
import { readStandardInput, readTextFile } from "../read-input.ts";
import { renderDefine, renderForks, renderNextStep } from "../render/missions.ts";

function outputIn(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    return refuse("invalid-field", `The output is not valid JSON: ${(error as Error).message}.`, undefined, {
      field: "output",
    });
  }
}

const submit = commandFor({
  usage: "mission define submit",
  summary: "Hand in a step's output, which has to fit its contract",
  details: "The last step stores the Product Brief. That verifies nothing.",
  options: [
    MISSION_OPTION,
    ["--step <step>", "the step that `next` gave"],
    ["--file <file>", "its output as JSON; - reads standard input"],
    ["--revise", "redo an accepted or forked step; those after it are then to do again"],
  ],
  takesProse: true,
  examples: [
    `trama mission define submit --input '{"step": "objective_context", "output": {"original_intent": "Fewer abandoned carts", "interpreted_objective": "More carts become orders"}}'`,
  ],
  operation: operations.missionDefineSubmit,
  render: ({ step, revision, next, path }, { link }) =>
    `Accepted ${step}, revision ${revision}. ${next ? `Next: ${next}.` : `The Product Brief is ${link(path)}`}`,
});

export const defineCommands: Command[] = [
  commandFor({
    usage: "mission define status",
    summary: "Show how far a product engineer's Mission is through DEFINE",
    options: [MISSION_OPTION],
    examples: ["trama mission define status"],
    operation: operations.missionDefineStatus,
    render: (result, view) => paragraphs(renderDefine(result, view), renderForks(result.forks)),
  }),
  commandFor({
    usage: "mission define next",
    summary: "Give the one step that is allowed now, with its skill and its output contract",
    options: [MISSION_OPTION],
    examples: ["trama mission define next"],
    operation: operations.missionDefineNext,
    render: renderNextStep,
  }),
  {
    ...submit,
    async run({ file, ...values }, session) {
      const json =
        file === "-"
          ? await readStandardInput()
          : typeof file === "string"
            ? readTextFile(session.cwd, file)
            : undefined;
      return submit.run(json === undefined ? values : { ...values, output: outputIn(json) }, session);
    },
  },
  commandFor({
    usage: "mission define question request [text]",
    summary: "Record a question for the user; a Mission has two at most",
    options: [MISSION_OPTION, ["--text <text>", "the same as the argument"]],
    takesProse: true,
    examples: ['trama mission define question request "Do guests count too?"'],
    operation: operations.missionDefineQuestionRequest,
    render: ({ id, answer, questionsLeft }) =>
      `Question ${id}. ${answer === null ? `Now ask the user; ${questionsLeft} left after this.` : `It was answered: ${answer}`}`,
  }),
  commandFor({
    usage: "mission define question answer [id]",
    summary: "Record the user's answer",
    options: [["--id <id>", "the same as the argument"], ["--text <text>", "their answer"], MISSION_OPTION],
    takesProse: true,
    examples: ['trama mission define question answer <question> --text "Yes."'],
    operation: operations.missionDefineQuestionAnswer,
    render: ({ id }) => `Question ${id} is answered.`,
  }),
  commandFor({
    usage: "mission define send",
    summary: "Make a design request of the Product Brief; the Proposal that answers it joins the Mission",
    options: [MISSION_OPTION],
    examples: [],
    operation: operations.missionDefineSend,
    render: ({ request }) =>
      `Design request ${request}\nGive it to your agent with \`trama design --request ${request}\`.`,
  }),
];
