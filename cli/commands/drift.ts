import * as operations from "../../workflow/operations/index.ts";
import { refuse } from "../../workflow/refusal.ts";
import { ASKED_OPTION, commandFor, type Command, type Values } from "../command.ts";
import { lines, list } from "../markdown.ts";
import { decisionOf, driftLine, labelOf, renderCreated, renderDrift } from "../render/cards.ts";
import { renderGainedFindings } from "../render/findings.ts";
import { EXPECTED_VERSION_OPTION, resolveDriftCommand } from "./proposal.ts";

/** Pairs each `--option` with its `--option-text`. */
function withOptions({ option, optionText, ...values }: Values): Values {
  const [titles, texts] = [option, optionText].map((given) => [given ?? []].flat()) as [unknown[], unknown[]];
  if (titles.length !== texts.length) refuse("invalid-input", "Each `--option` needs one `--option-text`.");
  return titles.length === 0
    ? values
    : { ...values, options: titles.map((title, index) => ({ title, text: texts[index] })) };
}

export const driftCommands: Command[] = [
  commandFor({
    usage: "drift new <title>",
    summary: "Record that the code and the Model disagree",
    details:
      "It blocks the Tasks that overlap it until the developer decides. If an open Drift on the same elements has the same title, that one is given instead. In `--input`, the fixes are `options: [{title, text}]`.",
    options: [
      ["--ref <ref...>", "the elements or Requirements concerned"],
      ["--happens <text>", "what the code does"],
      ["--should <text>", "what the Model says"],
      ["--where <text>", "where in the code"],
      ["--option <title...>", "a fix; two to five, the recommendation first"],
      ["--option-text <text...>", "what that fix involves"],
      ["--critical", "it risks data, money or security"],
      ["--task <id>", "the Task being built, which is parked"],
      ["--proposal <id>", "a Proposal that would make the map follow the code"],
      ["--previous <id>", "the resolved Drift that has come back, if its title and references differ"],
    ],
    takesProse: true,
    examples: [
      'trama drift new "Shipped orders can be cancelled" --ref order/Shipped --happens "Cancelling is accepted." --should "It is refused." --where src/order.ts:40 --option "Check the State" --option-text "Refuse it in cancel()." --option "Use the table" --option-text "Route it through the transition table."',
    ],
    operation: operations.driftNew,
    input: withOptions,
    render: (drift, view) =>
      lines(
        renderCreated(drift.isDuplicate ? "Already open as Drift" : "Drift", drift, view),
        drift.isDuplicate && "Its text stays as it was. If this is another fault, give it another title.",
        drift.parked !== null &&
          `${labelOf(drift.parked)} is parked until it is decided, and nobody holds it.`,
        drift.previous !== null &&
          `It is a return of ${drift.previous}, so only the developer can decide it.`,
      ),
  }),
  commandFor({
    usage: "drift list",
    summary: "List the open Drifts",
    options: [
      ["--all", "the resolved ones too"],
      ["--ref <ref...>", "only those that overlap these"],
    ],
    examples: ["trama drift list --ref order"],
    operation: operations.driftList,
    render: ({ drifts }) => list(drifts.map(driftLine)) || "There are no Drifts.",
  }),
  commandFor({
    usage: "drift show <id>",
    summary: "Show a Drift with its fix options",
    examples: ["trama drift show D1"],
    operation: operations.driftShow,
    render: renderDrift,
  }),
  resolveDriftCommand,
  commandFor({
    usage: "drift resolve <id>",
    summary: "Decide a Drift: fix the code, keep the code, or dismiss it",
    options: [
      ["--fix-code", "make a Task that fixes the code"],
      ["--option <n>", "the fix to make, counted from 1 (default: 1)"],
      ["--accept-proposal", "keep the code: approve the attached Proposal"],
      ["--dismiss", "it is no real difference"],
      ["--autopilot", "take the recommended fix, if the setting driftAutoPilot allows it"],
      ["--note <text>", "anything to add"],
      ASKED_OPTION,
      EXPECTED_VERSION_OPTION,
      ["--expected-proposal-version <version>", "the same for the attached Proposal, with --accept-proposal"],
    ],
    takesProse: true,
    examples: ["trama drift resolve D1 --fix-code --option 1"],
    operation: operations.driftResolve,
    render: (drift) =>
      lines(
        `${labelOf(drift)} is resolved: ${decisionOf(drift.resolution)}.`,
        drift.task !== null && `The fix is Task ${drift.taskNumber ?? drift.task}.`,
        drift.findings && renderGainedFindings(drift.findings),
      ),
  }),
];
