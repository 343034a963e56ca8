import { basename, extname } from "node:path";
import { toId } from "../../compiler/names.ts";
import * as operations from "../../workflow/operations/index.ts";
import { perform } from "../../workflow/perform.ts";
import { commandFor, PROPOSAL_OPTION, type Command } from "../command.ts";
import { escapeControlCharacters } from "../escape-control-characters.ts";
import { lines, list, listSection } from "../markdown.ts";
import { readTextFile } from "../read-input.ts";
import { labelOf } from "../render/cards.ts";

const EXPORT_SYNTAX = { mermaid: "mermaid", scxml: "xml", xstate: "json", json: "json" } as const;

const convert = commandFor({
  usage: "convert <file>",
  summary: "Turn a Mermaid state diagram or SCXML into a Machine, in a draft Proposal",
  details: "The diagram may be inside a Markdown file. See [Other notations](notations.md).",
  options: [
    ["--feature <id>", "the Feature that it goes in, which is made if it is new"],
    ["--id <id>", "the Machine's ID (default: from the file's name)"],
    ["--diagram <n>", "which of a Markdown file's state diagrams, counted from 1"],
  ],
  examples: ["trama convert gift.mmd --feature checkout --dry-run"],
  operation: operations.convert,
  render: (draft, { link }) =>
    lines(
      `Draft Proposal ${labelOf(draft)} holds the Machine: ${link(draft.machinePath)}`,
      listSection("The Model cannot say all of it:", draft.dropped),
      `Read it, then run \`trama proposal submit ${labelOf(draft)}\`.`,
    ),
});

export const notationCommands: Command[] = [
  {
    usage: "export [ref]",
    summary: "Print a Machine, a Feature or the System in another notation",
    details:
      "Where that behaves differently from the Model, standard error says so. See [Other notations](notations.md).",
    options: [["--format <format>", "mermaid, scxml, xstate or json"], PROPOSAL_OPTION],
    examples: ["trama export order --format mermaid", "trama export --format json"],
    async run(input, session) {
      const { text, ...result } = await perform(operations.exportModel, input, session);
      const json = result.format === "json" ? (JSON.parse(text) as object) : { ...result, text };
      return {
        json,
        text: () => escapeControlCharacters(text, EXPORT_SYNTAX[result.format]),
        notice: list(result.notes),
      };
    },
  },
  {
    ...convert,
    run({ file, ...values }, session) {
      const source = String(file);
      return convert.run(
        {
          id: toId(basename(source, extname(source))),
          ...values,
          source,
          text: readTextFile(session.cwd, source),
        },
        session,
      );
    },
  },
];
