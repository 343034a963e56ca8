import * as operations from "../../workflow/operations/index.ts";
import { commandFor, MISSION_OPTION, type Command } from "../command.ts";
import { lines, list, paragraphs } from "../markdown.ts";
import {
  knowledgeLine,
  renderCapabilities,
  renderForks,
  renderInventory,
  renderResolution,
} from "../render/missions.ts";
import { RESOLVE_OPTIONS } from "./resolve-fork.ts";

const STATEMENT_OPTIONS = [
  ["--text <text>", "the statement"],
  ["--source <text...>", "where it comes from: a file, an address, a person"],
] as const;

const linking = (
  type: string,
  operation: typeof operations.missionLinkKnowledge,
  summary: string,
  example: string,
): Command =>
  commandFor({
    usage: `mission link-${type} [id]`,
    summary,
    options: [
      MISSION_OPTION,
      [`--${type} <id>`, "the same as the argument"],
      ["--remove", "take the link away"],
    ],
    examples: [`trama mission link-${type} ${example}`],
    operation,
    input: ({ [type]: id, ...values }) => ({ id, ...values }),
    render: ({ title, linked, mission }) =>
      `${linked ? "Linked to" : "No longer linked to"} Mission ${mission}: ${title}`,
  });

export const knowledgeCommands: Command[] = [
  commandFor({
    usage: "knowledge add [text]",
    summary: "Write down a statement with its sources",
    options: STATEMENT_OPTIONS,
    takesProse: true,
    examples: ['trama knowledge add "Most carts are left at the address form" --source "analytics, March"'],
    operation: operations.knowledgeAdd,
    render: ({ id, title }) => `Added Knowledge ${id}: ${title}`,
  }),
  commandFor({
    usage: "knowledge revise [id]",
    summary: "Give a statement new words or sources; the old ones are kept",
    options: [["--id <id>", "the same as the argument"], ...STATEMENT_OPTIONS],
    takesProse: true,
    examples: ['trama knowledge revise <knowledge> --text "Half of the carts are left at the address form"'],
    operation: operations.knowledgeRevise,
    render: ({ id, title, revision }) => `Knowledge ${id}, revision ${revision}: ${title}`,
  }),
  commandFor({
    usage: "knowledge list",
    summary: "List the statements",
    examples: ["trama knowledge list"],
    operation: operations.knowledgeList,
    render: ({ knowledge, forks }) =>
      paragraphs(
        list(knowledge.map(knowledgeLine)) || "There is no Knowledge.",
        renderForks(forks, "knowledge"),
      ),
  }),
  commandFor({
    usage: "knowledge show [id]",
    summary: "Show a statement with its revisions",
    options: [["--id <id>", "the same as the argument"]],
    examples: ["trama knowledge show <knowledge>"],
    operation: operations.knowledgeShow,
    render: (knowledge) =>
      paragraphs(
        lines(
          knowledgeLine(knowledge),
          ...knowledge.revisions
            .slice(0, knowledge.forked ? undefined : -1)
            .map(({ revision, statement }) => `- Revision ${revision}: ${statement}`),
        ),
        renderForks(knowledge.forks, "knowledge"),
      ),
  }),
  commandFor({
    usage: "knowledge resolve",
    summary: "Resolve a fork of a statement by keeping one of its revisions",
    details: "`trama knowledge list` shows the forks.",
    options: RESOLVE_OPTIONS,
    examples: [],
    operation: operations.knowledgeResolve,
    render: renderResolution,
  }),
  commandFor({
    usage: "discover",
    summary: "Take an inventory of the project's files: paths, sizes, hashes and manifests",
    details:
      "It honours ignore files, follows no links, runs nothing, keeps no content and opens no secrets.",
    examples: ["trama discover"],
    operation: operations.discover,
    render: renderInventory,
  }),
  commandFor({
    usage: "capabilities",
    summary: "List the skills, instruction files, agents, hooks and MCP servers that the project declares",
    options: [["--type <type>", "only skill, instruction, agent, hook or mcp"]],
    examples: ["trama capabilities --type instruction"],
    operation: operations.capabilities,
    render: renderCapabilities,
  }),
  linking("knowledge", operations.missionLinkKnowledge, "Make a statement part of a Mission", "<knowledge>"),
  linking(
    "capability",
    operations.missionLinkCapability,
    "Make a capability part of a Mission, as it is now",
    "CLAUDE.md",
  ),
  linking(
    "proposal",
    operations.missionLinkProposal,
    "Make a Proposal's Tasks Executions of a Mission",
    "P1",
  ),
];
