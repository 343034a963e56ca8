import * as operations from "../../workflow/operations/index.ts";
import { ask, type AskInput } from "../../workflow/questions/ask.ts";
import { commandFor, type Command } from "../command.ts";
import { list } from "../markdown.ts";
import { readInput } from "../read-input.ts";
import { historyLine, renderBoard, renderCreated, renderHistoryEntry } from "../render/cards.ts";

export const boardCommands: Command[] = [
  commandFor({
    usage: "board",
    summary: "Show what is being written, what is to decide, and the Tasks",
    examples: ["trama board"],
    operation: operations.board,
    render: renderBoard,
  }),
  commandFor({
    usage: "history add <title>",
    summary: "Tell of finished work",
    options: [
      ["--summary <text>", "one line of at most 280 characters"],
      ["--task <id...>", "the done Tasks that it tells of"],
      ["--body <text>", "more, in Markdown"],
    ],
    takesProse: true,
    examples: [
      'trama history add "Cancelling" --summary "A paid order can be cancelled until it ships." --task T1',
    ],
    operation: operations.historyAdd,
    render: (entry, view) => renderCreated("History entry", entry, view),
  }),
  commandFor({
    usage: "history update <id>",
    summary: "Rewrite a History entry, or add Tasks to it",
    options: [
      ["--title <text>", "a new title"],
      ["--summary <text>", "a new summary"],
      ["--task <id...>", "more done Tasks"],
      ["--body <text>", "new prose"],
    ],
    takesProse: true,
    examples: ['trama history update <id> --summary "Cancelling refunds the customer."'],
    operation: operations.historyUpdate,
    render: (entry, view) => renderCreated("Updated History entry", entry, view),
  }),
  commandFor({
    usage: "history list",
    summary: "List the History, newest first",
    examples: ["trama history list"],
    operation: operations.historyList,
    render: ({ entries }) => list(entries.map(historyLine)) || "The History is empty.",
  }),
  commandFor({
    usage: "history show <id>",
    summary: "Show a History entry",
    examples: ["trama history show <id>"],
    operation: operations.historyShow,
    render: renderHistoryEntry,
  }),
  commandFor({
    usage: "request new <text>",
    summary: "Write down a design request for an agent",
    details: "It stays out of git, and goes when its Proposal is submitted.",
    takesProse: true,
    examples: ['trama request new "Add returns to the shop"'],
    operation: operations.requestNew,
    render: ({ id, path }, { link }) => `Design request ${id}\n${link(path)}`,
  }),
  commandFor({
    usage: "request show <id>",
    summary: "Show a design request",
    examples: ["trama request show <id>"],
    operation: operations.requestShow,
    render: ({ text }) => text,
  }),
  commandFor({
    usage: "request delete <id>",
    summary: "Delete a design request",
    examples: ["trama request delete <id> --dry-run"],
    operation: operations.requestDelete,
    render: ({ id }) => `Deleted design request ${id}.`,
  }),
  commandFor({
    usage: "request list",
    summary: "List the design requests",
    examples: ["trama request list"],
    operation: operations.requestList,
    render: ({ requests }) =>
      list(requests.map(({ id, title }) => `${id} ${title}`)) || "There are no design requests.",
  }),
  commandFor({
    usage: "announce <kind> <title>",
    summary: "Show on the Board that a proposal, task, drift or history card is being written",
    details: "The placeholder goes when a card of that kind and title is made, or after an hour.",
    takesProse: true,
    examples: ['trama announce proposal "Returns"'],
    operation: operations.announce,
    render: ({ id }) => `Announced as ${id}.`,
  }),
  commandFor({
    usage: "announce done <id>",
    summary: "Remove a placeholder from the Board",
    examples: ["trama announce done <id>"],
    operation: operations.announceDone,
    render: ({ id }) => `Announcement ${id} is over.`,
  }),
  {
    usage: "ask",
    summary: "Put a round of questions to the developer, and wait for the answers",
    details:
      "Reads the [round](workflow.md#questions) from standard input or `--input`, and always prints JSON. With no panel open it answers `unavailable` at once.",
    options: [["--resume [round]", "wait again for your latest round, after a time-out"]],
    takesProse: true,
    writes: true,
    examples: [
      `trama ask --input '{"questions": [{"id": "window", "question": "How long may a customer return goods?", "options": [{"label": "14 days"}, {"label": "30 days"}], "recommended": 0}]}'`,
    ],
    async run(values, session) {
      const result = await ask(
        (Object.keys(values).length > 0 ? values : await readInput("-")) as AskInput,
        session,
      );
      return { json: result, text: () => JSON.stringify(result) };
    },
  },
];
