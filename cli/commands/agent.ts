import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import * as operations from "../../workflow/operations/index.ts";
import { refuse } from "../../workflow/refusal.ts";
import { commandFor, type Command, type Session, type Values } from "../command.ts";
import { list } from "../markdown.ts";
import { readStandardInput, readTextFile } from "../read-input.ts";
import { jobLine } from "../render/jobs.ts";
import { launchHere, workHere } from "../run-agent.ts";
import { print, STDOUT } from "../terminal.ts";

const LAUNCH_OPTIONS = [
  ["--agent <name>", "claude, codex, gemini, copilot, omp or custom (default: the setting agent)"],
  ["--model <name>", "in place of the settings' model, and of any design's own"],
] as const;

type Launcher = Omit<Command, "run"> & { job(values: Values, session: Session): object | Promise<object> };

const launcher = (command: Launcher): Command => ({
  ...command,
  options: [...(command.options ?? []), ...LAUNCH_OPTIONS],
  writes: true,
  run: async ({ agent, ...values }, session) =>
    launchHere(await command.job(values, session), session, agent),
});

/** The text, or that of the file that it names, or with `-` of standard input. */
async function requestText(given: unknown, { cwd }: Session): Promise<unknown> {
  if (typeof given !== "string" || given.includes("\0")) return given;
  if (given === "-") return readStandardInput();
  const file = resolve(cwd, given);
  return /^\S+\.(?:md|txt)$/.test(given) || (existsSync(file) && statSync(file).isFile())
    ? readTextFile(cwd, given)
    : given;
}

async function waitForEnter(text: string): Promise<void> {
  print(STDOUT, `${text}\n\nPress Enter to close this terminal.`);
  await createInterface(process.stdin)[Symbol.asyncIterator]().next();
}

export const agentCommands: Command[] = [
  launcher({
    usage: "design [text]",
    summary: "Have your agent design a change, and write a Proposal",
    details:
      "The text may be the name of a file, or `-` for standard input. It is kept as a design request until the Proposal is submitted. These commands return when the agent has ended: see [Agents](agents.md).",
    options: [["--request <id>", "send a design request that is already written"]],
    takesProse: true,
    examples: ['trama design "Add returns to the shop" --dry-run'],
    job: async ({ text, ...values }, session) => ({
      kind: "design",
      text: await requestText(text, session),
      ...values,
    }),
  }),
  launcher({
    usage: "scan [refs...]",
    summary: "Have your agent compare the code with the Model, and file Tasks and Drifts",
    options: [["--proposal <id>", "only the scope of this approved Proposal"]],
    examples: ["trama scan order --dry-run"],
    job: (values) => ({ kind: "scan", ...values }),
  }),
  launcher({
    usage: "import",
    summary: "Have your agent describe the code that exists, as Proposals",
    examples: ["trama import --dry-run"],
    job: (values) => ({ kind: "import", ...values }),
  }),
  launcher({
    usage: "resolve [drifts...]",
    summary: "Have your agent go through the open Drifts with you, and write one Proposal",
    options: [["--keep-code", "you have decided: the Model is to follow the code"]],
    examples: [],
    job: (values) => ({ kind: "resolve", ...values }),
  }),
  launcher({
    usage: "define [mission]",
    summary: "Have your agent take a Mission through DEFINE to a Product Brief",
    examples: [],
    job: (values) => ({ kind: "define", ...values }),
  }),
  launcher({
    usage: "run [task]",
    summary: "Have your agent build one Task, one design or all Tasks",
    options: [
      ["--design <id>", "the Tasks of this Proposal"],
      ["--all", "all Tasks (the default)"],
    ],
    examples: ['trama task new "Show the total" --ref cart', "trama run --all --dry-run"],
    job({ all, ...values }) {
      if (all && (values.task ?? values.design) !== undefined)
        refuse("invalid-input", "`--all` goes with neither a Task nor `--design`.");
      return { kind: "run", ...values };
    },
  }),
  commandFor({
    usage: "job list",
    summary: "Show what agents are working on, and how the last jobs ended",
    examples: ["trama job list"],
    operation: operations.jobList,
    render: ({ jobs }) => list(jobs.map(jobLine)) || "There are no jobs.",
  }),
  commandFor({
    usage: "job stop [id]",
    summary: "End a job and its agent, and return the Tasks that it holds to To do",
    examples: [],
    operation: operations.jobStop,
    render: jobLine,
  }),
  commandFor({
    usage: "job done [id]",
    summary: "From an agent: say that its job is over",
    options: [
      ["--summary <text>", "what the developer should know; the panel shows it"],
      ["--failed", "the work could not be done"],
    ],
    takesProse: true,
    examples: [],
    operation: operations.jobDone,
    render: jobLine,
  }),
  {
    usage: "job work <id>",
    summary: "Run the agent of a job that a panel has just made",
    details: "The panel and the editor call this; you need not.",
    options: [
      ["--view <view>", "terminal or conversation"],
      ["--hold", "if it fails, wait for Enter, so that its terminal can be read"],
      ["--background", "with no terminal: all goes to the job's conversation"],
    ],
    examples: [],
    async run({ id, view, background, hold }, session) {
      const how = { isConversation: view === "conversation", isInBackground: background === true };
      const reply = await workHere(String(id), session, how);
      if (hold && "error" in reply.json) await waitForEnter(reply.text());
      return hold ? { json: reply.json, text: () => "" } : reply;
    },
  },
];
