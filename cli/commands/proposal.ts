import { code, count } from "../../compiler/wording.ts";
import * as operations from "../../workflow/operations/index.ts";
import { ASKED_OPTION, commandFor, type Command } from "../command.ts";
import { codes, lines, list, listSection } from "../markdown.ts";
import { decisionOf, labelOf, nameOf, proposalLine, renderCreated } from "../render/cards.ts";
import { renderGainedFindings } from "../render/findings.ts";
import { renderProposal } from "../render/proposal.ts";
import { withAutoScan } from "../run-agent.ts";

export const EXPECTED_VERSION_OPTION = [
  "--expected-version <version>",
  "refuse if the card has changed since `show` gave this version",
] as const;

export const proposalCommands: Command[] = [
  commandFor({
    usage: "proposal new <title>",
    summary: "Start a draft of a change to the Model or the Requirements",
    options: [
      ["--body <text>", "why, with the decisions and assumptions, in Markdown"],
      ["--requires <id...>", "write it on top of these Proposals"],
      ["--import", "it describes code that exists"],
      ["--resolution", "it settles Drifts"],
      ["--request <id>", "the design request that it answers"],
      ["--label <text>", "a tag of at most 30 characters"],
    ],
    takesProse: true,
    examples: ['trama proposal new "Gift wrapping" --body "Customers ask for it in December."'],
    operation: operations.proposalNew,
    render: (proposal, view) => renderCreated("Draft Proposal", proposal, view),
  }),
  commandFor({
    usage: "proposal edit <id> <path>",
    summary: "Put a file in a Proposal, and print the copy to write to",
    details:
      "The path is relative to `model/`, or starts with `requirements/`; the ID of a Machine, Actor or Feature will do. A new file starts empty. An open Proposal returns to draft.",
    options: [
      ["--reset", "drop the Proposal's changes to this file and start from today's text"],
      ["--keep", "a copy that you put there by hand is based on today's text"],
    ],
    examples: ["trama proposal edit P1 fulfilment/order.md"],
    operation: operations.proposalEdit,
    render: ({ path }, { link }) => link(path),
  }),
  commandFor({
    usage: "proposal delete <id> <path>",
    summary: "Have a Proposal delete a file",
    examples: ["trama proposal delete P1 requirements/rules/money.md"],
    operation: operations.proposalDelete,
    render: (result) => `${labelOf(result)} leaves no ${result.file}.`,
  }),
  commandFor({
    usage: "proposal show <id>",
    summary: "Show a Proposal's change in behaviour, scope, Tasks and errors",
    examples: ["trama proposal show P1"],
    operation: operations.proposalShow,
    render: renderProposal,
  }),
  commandFor({
    usage: "proposal list",
    summary: "List the Proposals that are still to be decided",
    options: [["--all", "the decided ones too"]],
    examples: ["trama proposal list --all"],
    operation: operations.proposalList,
    render: ({ proposals }) => list(proposals.map(proposalLine)) || "There are no Proposals.",
  }),
  commandFor({
    usage: "proposal rebase <id>",
    summary: "Merge a stale Proposal with today's files, element by element",
    details: "It returns to draft. On a conflict, or if the result has errors, nothing changes.",
    examples: ["trama proposal rebase P1"],
    operation: operations.proposalRebase,
    render: (result) =>
      result.rebased.length === 0
        ? `${labelOf(result)} is not stale.`
        : `Rebased ${codes(result.rebased)}. ${labelOf(result)} is a draft: check it and submit it again.`,
  }),
  commandFor({
    usage: "proposal submit <id>",
    summary: "Put a draft before the developer",
    details:
      "The whole Model has to be valid with it applied. If it has Tasks, they have to cover its scope.",
    examples: ["trama proposal submit P1"],
    operation: operations.proposalSubmit,
    render: (result) =>
      lines(
        `${labelOf(result)} is open, for the developer to decide.`,
        listSection(
          "It adds these warnings:",
          result.newWarnings.map(({ kind, message }) => `${kind}: ${message}`),
        ),
        renderGainedFindings(result.findings, labelOf(result)),
      ),
  }),
  withAutoScan(
    commandFor({
      usage: "proposal approve <id>",
      summary: "Apply a Proposal, put its Tasks in To do and settle its Drifts, all or nothing",
      details:
        "If it brings no Tasks, and you have chosen an agent, that agent then scans its scope (the setting `autoScan`).",
      options: [ASKED_OPTION, EXPECTED_VERSION_OPTION],
      takesProse: true,
      examples: ["trama proposal approve P1 --dry-run"],
      operation: operations.proposalApprove,
      render: (result) =>
        lines(
          `Approved ${nameOf(result)}.`,
          renderGainedFindings(result.findings, result.dryRun ? labelOf(result) : undefined),
          listSection(`${count(result.tasks.length, "Task")} in To do:`, result.tasks.map(nameOf)),
          listSection(
            "Drifts resolved:",
            result.drifts.map((drift) => `${labelOf(drift)}: ${decisionOf(drift.resolution)}`),
          ),
          listSection("Resolved meanwhile, so left as they are:", result.skipped.map(nameOf)),
          listSection("Now referring to the new names:", result.carried.map(nameOf)),
          result.needsScan &&
            "No Task says how to build what it adds. A scan finds that work: the skill `trama-scan`.",
        ),
    }),
  ),
  commandFor({
    usage: "proposal model <id> [model]",
    summary:
      "Choose the model that builds this design's Tasks, in this working copy; with none, the usual one",
    examples: ["trama proposal model P1 my-larger-model"],
    operation: operations.designModel,
    render: ({ title, model }) => `${title} is built with ${model ? code(model) : "the usual model"}.`,
  }),
  commandFor({
    usage: "proposal reject <id>",
    summary: "Turn an open Proposal down",
    options: [
      ["--feedback <text>", "why; kept in the Proposal for the agent"],
      ["--revise", "also write a design request for another version"],
      ASKED_OPTION,
      EXPECTED_VERSION_OPTION,
    ],
    takesProse: true,
    examples: ['trama proposal reject P1 --feedback "Not before spring."'],
    operation: operations.proposalReject,
    render: (result) =>
      lines(
        `Rejected ${nameOf(result)}.`,
        result.request !== null && `To have it revised: \`trama design --request ${result.request}\`.`,
      ),
  }),
  commandFor({
    usage: "proposal discard <id>",
    summary: "Set a draft or an open Proposal aside",
    options: [ASKED_OPTION, EXPECTED_VERSION_OPTION],
    takesProse: true,
    examples: ['trama proposal new "A false start"', "trama proposal discard P2"],
    operation: operations.proposalDiscard,
    render: (result) => `Discarded ${nameOf(result)}.`,
  }),
];

export const resolveDriftCommand = commandFor({
  usage: "proposal resolve-drift <id> <drift>",
  summary: "Record in a Proposal how its approval settles a Drift",
  details:
    "With the decision `proposal`, it takes over the files of the Proposal that is attached to the Drift.",
  options: [
    ["--decision <decision>", "fix-code, proposal (the map follows the code) or dismissed"],
    ["--option <n>", "with fix-code, the fix to make, counted from 1 (default: 1)"],
    ["--note <text>", "what the developer added"],
  ],
  takesProse: true,
  examples: [
    'trama proposal new "Settle the Drifts" --resolution',
    "trama proposal resolve-drift P3 D1 --decision fix-code --option 2",
  ],
  operation: operations.proposalResolveDrift,
  render: (result) =>
    lines(
      `Approving ${labelOf(result)} resolves ${labelOf(result.drift)}: ${decisionOf(result.decision)}.`,
      result.copied.length > 0 && `Taken over from the attached Proposal: ${codes(result.copied)}.`,
      result.toRepeat.length > 0 &&
        `Repeat its changes to ${codes(result.toRepeat)} by hand: approval sets it aside.`,
    ),
});
