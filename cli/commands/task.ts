import { codeList, count } from "../../compiler/wording.ts";
import * as operations from "../../workflow/operations/index.ts";
import { ASKED_OPTION, commandFor, type Command } from "../command.ts";
import { codes, lines, list } from "../markdown.ts";
import { renderBrief } from "../render/brief.ts";
import { labelOf, nameOf, renderCreated, renderNext, renderTasks } from "../render/cards.ts";

export const taskCommands: Command[] = [
  commandFor({
    usage: "task new <title>",
    summary: "Add a Task to To do, or to a Proposal",
    details:
      "It needs a reference to the Model, unless it is technical; a technical Task refers only to Requirements, or to nothing.",
    options: [
      ["--ref <ref...>", "the elements and Requirements that it builds"],
      ["--technical", "it is work that the Model does not show"],
      ["--body <text>", "what is true when it is done"],
      ["--proposal <id>", "the design that it belongs to; until that is approved, the Task stays inside it"],
      ["--drift <id>", "the Drift that it comes from"],
    ],
    takesProse: true,
    examples: [
      'trama task new "Cancel a paid order" --ref order/Paid',
      'trama task new "Retry a payment" --ref payment/Declined',
    ],
    operation: operations.taskNew,
    render: (task, view) => renderCreated(task.column === null ? "Proposed Task" : "Task", task, view),
  }),
  commandFor({
    usage: "task edit <id>",
    summary: "Change a Task's title, references or prose; it keeps its place in the order",
    options: [
      ["--title <text>", "a new title"],
      ["--ref <ref...>", "all its references"],
      ["--body <text>", "new prose"],
    ],
    takesProse: true,
    examples: ["trama task edit T2 --ref payment/Declined customer.RETRY_PAYMENT"],
    operation: operations.taskEdit,
    render: (task, view) =>
      `${renderCreated("Task", task, view)}\nIt refers to ${codeList(task.refs) || "nothing"}.`,
  }),
  commandFor({
    usage: "task list",
    summary: "List the Tasks",
    options: [["--column <column>", "only todo, doing or done"]],
    examples: ["trama task list --column todo"],
    operation: operations.taskList,
    render: renderTasks,
  }),
  commandFor({
    usage: "task next",
    summary: "Find the oldest Task that can be started, or a batch that can run side by side",
    details:
      "A Task can be started when no Drift blocks it and it overlaps no held one. With nothing to start, it says why and exits with 0.",
    options: [
      ["--claim", "take it in the same step; of several callers exactly one gets each Task"],
      ["--batch", "give all that do not overlap each other"],
      ["--max <n>", "the size of the batch (default: the setting maxParallelAgents)"],
      ["--task <id...>", "choose only among these"],
      ["--proposal <id>", "choose only among this design's Tasks"],
    ],
    examples: ["trama task next --batch", "trama task next --claim --as builder"],
    operation: operations.taskNext,
    render: renderNext,
  }),
  commandFor({
    usage: "task show <id>",
    summary:
      "Show all that is needed to do a Task: its elements, their exits and every Requirement that applies",
    examples: ["trama task show T1"],
    operation: operations.taskShow,
    render: renderBrief,
  }),
  commandFor({
    usage: "task scope <ids...>",
    summary: "List what some Tasks touch, for a scan",
    examples: ["trama task scope T1 T2"],
    operation: operations.taskScope,
    render: ({ refs, machines, features, actors }) =>
      list(
        Object.entries({ References: refs, Machines: machines, Features: features, Actors: actors }).flatMap(
          ([title, names]) => (names.length > 0 ? `${title}: ${codes(names)}` : []),
        ),
      ) || "These Tasks have no references.",
  }),
  commandFor({
    usage: "task take-back [id]",
    summary: "Return a Task in Doing to To do, and end the claim on it",
    options: [["--holder <name>", "all that this agent and its sub-agents (name/…) hold"]],
    examples: ["trama task take-back T1"],
    operation: operations.taskTakeBack,
    render: ({ tasks }) =>
      tasks.length > 0
        ? `Back in To do: ${tasks.map(labelOf).join(", ")}.`
        : "There was nothing to take back.",
  }),
  commandFor({
    usage: "task move <id> <column>",
    summary: "Move a Task to todo, doing or done",
    details:
      "An agent that moves a Task to `doing` holds it. It finishes only a Task that it holds, and cannot start one that is blocked or that overlaps another holder's.",
    options: [["--unchanged <note>", "for a fix Task that needed no change; dismisses its Drift"]],
    takesProse: true,
    examples: ["trama task move T1 doing --as builder", "trama task move T1 done --as builder"],
    operation: operations.taskMove,
    render: (task) =>
      `${labelOf(task)} is in ${task.column}${task.agent === null ? "" : `, held by ${task.agent}`}.`,
  }),
  commandFor({
    usage: "task delete <id>",
    summary: "Delete a Task",
    details:
      "Deleting the unfinished fix Task of a Drift reopens that Drift, and is the developer's decision.",
    options: [ASKED_OPTION],
    examples: ["trama task delete T2"],
    operation: operations.taskDelete,
    render: (task) =>
      lines(`Deleted ${nameOf(task)}.`, task.reopened && `Drift ${labelOf(task.reopened)} is open again.`),
  }),
  commandFor({
    usage: "task clear",
    summary: "Remove the done Tasks from the Board",
    details:
      "The History keeps the title, references and date of each: in the entries that cite it, or else in a new entry.",
    examples: ["trama task clear --dry-run"],
    operation: operations.taskClear,
    render: ({ cleared, entries }, view) =>
      lines(
        `Cleared ${count(cleared.length, "Task")}.`,
        ...entries.map((entry) => renderCreated("History entry", entry, view)),
      ),
  }),
];
