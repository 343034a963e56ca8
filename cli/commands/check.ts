import { analyze, gaps, validate } from "../../workflow/operations/index.ts";
import { perform } from "../../workflow/perform.ts";
import { explain, listRules } from "../../workflow/rules.ts";
import { commandFor, PROPOSAL_OPTION, type Command } from "../command.ts";
import { highlight } from "../markdown.ts";
import { renderGaps } from "../render/gaps.ts";
import { renderRule, renderRules } from "../render/rules.ts";
import { analysisSummary, validationSummary } from "../render/summaries.ts";
import { FORMAT_OPTION, formatOf, report } from "../report.ts";

export const checkCommands: Command[] = [
  {
    usage: "validate",
    summary: "Report every error in the Model and the Requirements",
    details: "Also shows the warnings about how the text was read. Exits with 1 on errors.",
    options: [
      ["--proposal <id>", "check all that submitting and approving this Proposal would"],
      FORMAT_OPTION,
    ],
    examples: ["trama validate", "trama validate --format github"],
    async run({ format, ...input }, session) {
      const wanted = formatOf(format, session);
      const result = await perform(validate, input, session);
      return {
        json: result,
        failed: !result.valid,
        text: () => report(wanted, result, validationSummary(result), session),
      };
    },
  },
  {
    usage: "analyze [machine]",
    summary: "Validate, then find unreachable States, dead ends and Events that never occur",
    details:
      "Naming a Machine keeps only its warnings. Errors are always reported in full, and make it exit with 1.",
    options: [
      ["--strict", "exit with 1 on warnings too"],
      ["--since <ref>", "keep only the warnings that this git revision did not have"],
      ["--proposal <id>", "with this Proposal applied, keeping only the warnings that it adds"],
      FORMAT_OPTION,
    ],
    examples: ["trama analyze", "trama analyze order --strict", "trama analyze --since HEAD --format sarif"],
    async run({ format, strict, ...input }, session) {
      const wanted = formatOf(format, session);
      const result = await perform(analyze, input, session);
      const failed = !result.valid || (strict === true && result.warnings.length > 0);
      return { json: result, failed, text: () => report(wanted, result, analysisSummary(result), session) };
    },
  },
  commandFor({
    usage: "gaps <machine>",
    summary: "Show which Events each State has no answer to",
    details: "An empty cell is a question that nobody has answered, not a warning.",
    options: [PROPOSAL_OPTION],
    examples: ["trama gaps order"],
    operation: gaps,
    render: renderGaps,
  }),
  {
    usage: "explain [code]",
    summary: "Explain an error or a warning, or list them all",
    examples: ["trama explain", "trama explain never-emitted"],
    run({ code }, { paint }) {
      if (typeof code !== "string")
        return { json: listRules(), text: () => highlight(renderRules(listRules()), paint) };
      const rule = explain(code);
      return { json: rule, text: () => highlight(renderRule(rule, "#"), paint) };
    },
  },
];
