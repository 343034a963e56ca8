import * as operations from "../../workflow/operations/index.ts";
import { perform, rootFor } from "../../workflow/perform.ts";
import { trace } from "../../workflow/trace/trace.ts";
import { commandFor, PROPOSAL_OPTION, viewOf, type Command } from "../command.ts";
import { highlight } from "../markdown.ts";
import { renderGherkin, renderScenarios, renderTrace, verificationSummary } from "../render/proof.ts";
import { FORMAT_OPTION, formatOf, report } from "../report.ts";

const scenariosAs = (render: typeof renderScenarios): Command =>
  commandFor({
    usage: "scenarios [machine]",
    summary: "List few, short walks that together take every Transition: the tests to write",
    options: [["--format <format>", "md (the default), json or gherkin"], PROPOSAL_OPTION],
    examples: ["trama scenarios order", "trama scenarios cart --format gherkin"],
    operation: operations.scenarios,
    render,
  });

export const proveCommands: Command[] = [
  {
    usage: "verify [machine]",
    summary: "Run all Machines together, and find what gets stuck, lost or breaks a rule",
    details:
      "Each finding comes with a shortest trace. Exits with 1 when a rule is violated or the search is not complete. See [Proof](proof.md).",
    options: [
      ["--strict", "exit with 1 on any finding"],
      ["--max-states <n>", "the bound of the search (default: 10000000 configurations)"],
      ["--since <ref>", "keep only the findings that this git revision did not have"],
      ["--proposal <id>", "with this Proposal applied, keeping only the findings that it adds"],
      FORMAT_OPTION,
    ],
    examples: ["trama verify", "trama verify order --strict --format github"],
    async run({ format, strict, ...input }, session) {
      const wanted = formatOf(format, session);
      const result = await perform(operations.verify, input, session);
      const [violations, warnings] = ["error", "warning"].map((severity) =>
        result.findings.filter((finding) => finding.severity === severity),
      );
      const summary = verificationSummary(result);
      return {
        json: result,
        failed: !result.complete || violations!.length > 0 || (strict === true && warnings!.length > 0),
        text: () =>
          report(
            wanted,
            { errors: [...result.errors, ...violations!], warnings: warnings! },
            summary,
            session,
          ),
        // A service's report has no place to say so.
        notice: wanted === "text" || result.complete ? "" : summary,
      };
    },
  },
  {
    ...scenariosAs(renderScenarios),
    run: ({ format, ...values }, session) =>
      scenariosAs(
        formatOf(format, session, ["md", "json", "gherkin"]) === "gherkin" ? renderGherkin : renderScenarios,
      ).run(values, session),
  },
  {
    usage: "trace <log>",
    summary: "Check a log of JSON lines against the Model; - reads standard input",
    details:
      "Lines that name no Machine are skipped. Exits with 1 when any other line diverges or cannot be checked. The panel then shows its coverage. See [Proof](proof.md#logs).",
    options: [["--file-drifts", "open a Drift for each divergence that has never had one"]],
    writes: true,
    examples: ["trama trace sample.jsonl"],
    async run({ log, fileDrifts }, session) {
      const result = await trace(
        { log: log === "-" ? process.stdin : String(log), fileDrifts: fileDrifts === true },
        session,
      );
      const { paint } = viewOf(rootFor({}, session), session);
      return {
        json: result,
        failed: !result.conforms,
        text: () => highlight(renderTrace(result, String(log)), paint),
      };
    },
  },
];
