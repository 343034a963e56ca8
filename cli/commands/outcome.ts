import { resolve } from "node:path";
import { assessByTrama, type MechanismInput } from "../../workflow/missions/assess-by-trama.ts";
import { OWN_MECHANISM } from "../../workflow/missions/words.ts";
import * as operations from "../../workflow/operations/index.ts";
import {
  ASKED_OPTION,
  commandFor,
  MISSION_OPTION,
  type Command,
  type Session,
  type Values,
} from "../command.ts";
import { paragraphs, withProse } from "../markdown.ts";
import { renderForks, renderReadiness } from "../render/missions.ts";

const ID_OPTION = ["--id <id>", "the same as the argument"] as const;

const EXPECTED_VERSION_OPTION = [
  "--expected-version <version>",
  "refuse unless the criterion still has this `version`, from `resume --json`",
] as const;

const EVIDENCE_OPTIONS = [
  ["--file <path>", "a file in the project; only its hash is kept"],
  ["--url <url>", "an http(s) address without credentials; it is never fetched"],
  ["--attestation <text>", "what a person says that they saw"],
] as const;

const revised = (verb: string) => (result: { id: string; title: string; revision: number }) =>
  `${verb} criterion ${result.id}: ${result.title}\nThe Success Contract is at revision ${result.revision}.`;

const assessed = ({ id, title, note }: { id: string; title: string; note: string | null }): string =>
  withProse(`Assessment ${id}, ${title}`, note ?? "");

/** A path is typed relative to where the command is run. */
const fromHere = (key: string, values: Values, { cwd, root }: Session): Values =>
  typeof values[key] === "string" && root === undefined
    ? { ...values, [key]: resolve(cwd, values[key]) }
    : values;

const assess = commandFor({
  usage: "assess",
  summary: "Record whether a criterion is met, and who or what says so",
  details:
    "Unless it is `unverified`, it needs Evidence: recorded before, or new with `--file`, `--url` or `--attestation`, which also record the check as an Execution. `mechanism:verify`, which looks at the Model alone, and `mechanism:trace` take no `--result`: Trama runs that check, and records it with its Evidence.",
  options: [
    ["--criterion <id>", "the criterion"],
    ["--result <result>", "met, not_met or unverified"],
    ["--verifier <verifier>", "human:NAME or mechanism:NAME"],
    ["--evidence <id...>", "the recorded Evidence that it rests on"],
    ...EVIDENCE_OPTIONS,
    ["--log <file>", "for mechanism:trace, the log to check"],
    ["--note <text>", "what was seen"],
    EXPECTED_VERSION_OPTION,
    MISSION_OPTION,
    ASKED_OPTION,
  ],
  takesProse: true,
  examples: [
    "trama assess --criterion <criterion> --result met --verifier mechanism:tests --evidence <evidence>",
    "trama assess --criterion <criterion> --verifier mechanism:verify",
  ],
  operation: operations.assess,
  input: (values, session) => fromHere("file", values, session),
  render: assessed,
});

export const outcomeCommands: Command[] = [
  commandFor({
    usage: "criterion add",
    summary: "Add a criterion to a Mission's Success Contract",
    options: [
      MISSION_OPTION,
      ["--text <text>", "what has to be true"],
      ["--optional", "the Outcome does not depend on it"],
      ["--ref <ref...>", "the elements that it is about; its assessment lapses when they change"],
    ],
    takesProse: true,
    examples: ['trama criterion add --text "No order is stranded" --ref order'],
    operation: operations.criterionAdd,
    render: revised("Added"),
  }),
  commandFor({
    usage: "criterion edit [id]",
    summary: "Change a criterion, which is then unassessed again",
    options: [
      ID_OPTION,
      MISSION_OPTION,
      ["--text <text>", "new words"],
      ["--optional", "make it optional"],
      ["--required", "make it required"],
      ["--ref <ref...>", "all its references"],
      EXPECTED_VERSION_OPTION,
      ASKED_OPTION,
    ],
    takesProse: true,
    examples: ['trama criterion edit <criterion> --text "No paid order is stranded"'],
    operation: operations.criterionEdit,
    input: ({ required, ...values }) => (required ? { ...values, optional: false } : values),
    render: revised("Changed"),
  }),
  commandFor({
    usage: "criterion remove [id]",
    summary: "Take a criterion out of the Success Contract",
    options: [ID_OPTION, MISSION_OPTION, EXPECTED_VERSION_OPTION, ASKED_OPTION],
    examples: ["trama criterion remove <criterion> --dry-run"],
    operation: operations.criterionRemove,
    render: revised("Removed"),
  }),
  commandFor({
    usage: "execution start",
    summary: "Record a piece of work for a Mission",
    details: "The Tasks of a linked Proposal are Executions already.",
    options: [
      MISSION_OPTION,
      ["--title <text>", "what the work is (default: the Task's title)"],
      ["--task <id>", "the Task that it stands for"],
      ["--actor <actor>", "human, agent or tool (default: by who calls)"],
      ["--by <name>", "who that is"],
    ],
    takesProse: true,
    examples: ['trama execution start --title "Run the tests"'],
    operation: operations.executionStart,
    render: ({ id, title }) => `Started Execution ${id}: ${title}`,
  }),
  commandFor({
    usage: "execution update [id]",
    summary: "Say how an Execution stands; completing it verifies nothing",
    options: [
      ID_OPTION,
      MISSION_OPTION,
      ["--status <status>", "in_progress, completed, blocked, failed or cancelled"],
      ["--note <text>", "why"],
    ],
    takesProse: true,
    examples: ["trama execution update --id <execution> --status completed"],
    operation: operations.executionUpdate,
    render: ({ id, status }) => `Execution ${id} is ${status}.`,
  }),
  commandFor({
    usage: "evidence add",
    summary: "Refer to what an Execution produced: a file, an address or a person's word",
    options: [
      ["--execution <id>", "the Execution, or a Task that is one"],
      ...EVIDENCE_OPTIONS,
      ["--by <name>", "that person"],
      MISSION_OPTION,
      ASKED_OPTION,
    ],
    takesProse: true,
    examples: ["trama evidence add --execution <execution> --file sample.jsonl"],
    operation: operations.evidenceAdd,
    input: (values, session) => fromHere("file", values, session),
    render: ({ id, title }) => `Added Evidence ${id}: ${title}`,
  }),
  {
    ...assess,
    async run(values, session) {
      const { verifier, ...others } = fromHere("log", values, session);
      const mechanism = OWN_MECHANISM.exec(String(verifier))?.[1]?.toLowerCase();
      if (!mechanism || values.result !== undefined) return assess.run(values, session);
      const result = await assessByTrama({ ...others, mechanism } as MechanismInput, session);
      return { json: result, text: () => assessed(result), failed: result.result !== "met" };
    },
  },
  commandFor({
    usage: "readiness assess",
    summary: "Record how ready a Mission is to go on; it is advice, and blocks nothing",
    options: [
      MISSION_OPTION,
      ["--status <status>", "preparing, needs_review, ready or blocked"],
      ["--gap <text...>", "what is missing"],
      ["--blocker <text>", "what blocks it"],
    ],
    takesProse: true,
    examples: ['trama readiness assess --status preparing --gap "No figures from last year"'],
    operation: operations.readinessAssess,
    render: (result) => renderReadiness({ ...result, history: [] }),
  }),
  commandFor({
    usage: "readiness show",
    summary: "Show a Mission's readiness, which is stale once what it rested on has changed",
    options: [MISSION_OPTION],
    examples: ["trama readiness show"],
    operation: operations.readinessShow,
    render: (result) => paragraphs(renderReadiness(result), renderForks(result.forks)),
  }),
];
