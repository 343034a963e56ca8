import { code, count } from "../../compiler/wording.ts";
import { startServer } from "../../language-server/start.ts";
import { format } from "../../workflow/format/format.ts";
import * as operations from "../../workflow/operations/index.ts";
import { rootFor } from "../../workflow/perform.ts";
import { commandFor, viewOf, type Command } from "../command.ts";
import { highlight, lines, list, listSection, paragraphs } from "../markdown.ts";
import { renderBehaviour } from "../render/behaviour.ts";

export const editCommands: Command[] = [
  commandFor({
    usage: "rename <ref> <name>",
    summary: "Rename a State, Event, Machine, Actor or Feature, and everything that refers to it",
    details:
      "It carries Transitions, clauses, Requirement sections, Markdown links and open cards along, or changes nothing. From an agent it writes a draft Proposal.",
    takesProse: true,
    examples: ['trama rename "delivery/On the road" "Out for delivery"', "trama rename gateway bank"],
    operation: operations.rename,
    render: ({ from, to, number, proposal, files = [], dryRun }, { link }) =>
      proposal === null
        ? lines(
            `Renamed ${code(from)} to ${code(to)}.`,
            !dryRun && list(files.map(({ path, action }) => `${action} ${link(path)}`)),
          )
        : `Draft Proposal ${number ?? proposal} renames ${code(from)} to ${code(to)}. Submit it for the developer to decide.`,
  }),
  {
    usage: "format",
    summary:
      "Lay out the Model and the Requirements as Prettier does, with one spelling for arrows and markers",
    details: "A file whose meaning that would change is left alone, with the reason.",
    options: [["--check", "write nothing, and exit with 1 if any file is not formatted"]],
    writes: true,
    examples: ["trama format", "trama format --check"],
    async run(values, session) {
      const result = await format(values, session);
      const { changed, skipped, valid } = result;
      const isCheck = values.check === true;
      const text = (): string => {
        const { link, paint } = viewOf(rootFor({}, session), session);
        const done = isCheck || session.dryRun ? "Not formatted" : "Formatted";
        const report = paragraphs(
          listSection(`${done}: ${count(changed.length, "file")}`, changed.map(link)),
          listSection(
            "Left alone:",
            skipped.map(({ path, reason }) => `${link(path)}: ${reason}`),
          ),
          !valid && "The Model has errors: run `trama validate`.",
        );
        return highlight(report || "Every file is formatted.", paint);
      };
      return { json: result, text, failed: !valid || (isCheck && changed.length + skipped.length > 0) };
    },
  },
  commandFor({
    usage: "diff <revision>",
    summary: "Show the change in behaviour since a git revision, as Markdown for a pull request",
    examples: ["trama diff HEAD"],
    operation: operations.diff,
    render: ({ revision, changes, warnings }) =>
      changes.length + warnings.gained.length + warnings.lost.length === 0
        ? `No change in behaviour since ${code(revision)}.`
        : paragraphs(
            `## Change in behaviour since ${code(revision)}`,
            renderBehaviour(changes, warnings, "###"),
          ),
  }),
  {
    usage: "lsp",
    summary: "Run the language server, for an editor",
    details: "See [Editors](editors.md).",
    options: [
      ["--stdio", "talk over standard input and output, which is the only way"],
      ["--clientProcessId <n>", "end when this process does"],
    ],
    examples: [],
    run() {
      startServer();
      return new Promise(() => undefined);
    },
  },
];
