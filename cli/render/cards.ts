import type { ResultOf } from "../../workflow/operation.ts";
import type * as operations from "../../workflow/operations/index.ts";
import type { View } from "../command.ts";
import { codes, lines, list, listSection, paragraphs, withProse } from "../markdown.ts";

type Board = ResultOf<typeof operations.board>;

export interface Named {
  readonly id: string;
  readonly number: string | null;
  readonly title: string;
}

export const labelOf = ({ id, number }: Pick<Named, "id" | "number">): string => number ?? id;

export const nameOf = (card: Named): string => `${labelOf(card)} ${card.title}`;

/** `name (note; note)`, leaving out the notes that are not there. */
export function annotated(name: string, ...notes: (string | false | null | undefined)[]): string {
  const given = notes.filter(Boolean);
  return given.length > 0 ? `${name} (${given.join("; ")})` : name;
}

export const DECISIONS = { "fix-code": "fix the code", proposal: "keep the code", dismissed: "dismissed" };

export const decisionOf = (resolution: string | null): string =>
  (DECISIONS as Partial<Record<string, string>>)[resolution ?? ""] ?? resolution ?? "no decision recorded";

const REFS_SHOWN = 4;

const someRefs = (refs: readonly string[]): string =>
  refs.length > REFS_SHOWN
    ? `${codes(refs.slice(0, REFS_SHOWN - 1))} and ${refs.length - REFS_SHOWN + 1} more`
    : codes(refs);

export const taskLine = (task: Board["todo"][number]): string =>
  annotated(
    nameOf(task),
    task.technical && "technical",
    someRefs(task.refs),
    task.agent !== null && `held by ${task.agent}`,
    task.blockers.length > 0 &&
      `${task.column === "doing" && task.agent === null ? "parked" : "blocked"} by ${task.blockers.map(labelOf).join(", ")}${task.hasMoreBlockers ? " and more" : ""}`,
    task.cardError && `withheld from agents until ${task.cardError.path}:${task.cardError.line} is corrected`,
    task.unchanged !== null && "unchanged",
  );

export const driftLine = (drift: ResultOf<typeof operations.driftList>["drifts"][number]): string =>
  annotated(
    nameOf(drift),
    drift.critical && "critical",
    someRefs(drift.refs),
    drift.status === "resolved"
      ? `resolved: ${decisionOf(drift.resolution)}`
      : drift.attached && `with Proposal ${labelOf(drift.attached)}`,
    drift.previous !== null && "came back",
    drift.status === "open" && drift.reopened !== null && "reopened",
  );

export const proposalLine = (proposal: Board["toDecide"]["proposals"][number]): string =>
  annotated(
    nameOf(proposal),
    proposal.status,
    proposal.decidedBy !== null && proposal.decidedBy !== "developer" && `decided by ${proposal.decidedBy}`,
    proposal.kind !== "change" && proposal.kind,
    proposal.stale.length > 0 && "stale",
  );

export const renderCreated = (noun: string, card: Named & { path: string }, { link }: View): string =>
  lines(
    `${noun} ${labelOf(card)}${card.number === null ? "" : ` (${card.id})`}: ${card.title}`,
    link(card.path),
  );

const COLUMNS = { todo: "To do", doing: "Doing", done: "Done" };
const DONE_SHOWN = 5;

export function renderTasks({ tasks }: ResultOf<typeof operations.taskList>): string {
  const sections = Object.entries(COLUMNS).map(([column, title]) =>
    listSection(`## ${title}`, tasks.filter((task) => task.column === column).map(taskLine)),
  );
  return paragraphs(...sections) || "There are no Tasks.";
}

export function renderBoard({ inWriting, toDecide, todo, doing, done }: Board): string {
  const earlier = done.length > DONE_SHOWN ? [`and ${done.length - DONE_SHOWN} earlier`] : [];
  return (
    paragraphs(
      listSection(
        "## In writing",
        inWriting.map((item) =>
          annotated(
            nameOf(item),
            item.kind === "request" ? "design request" : `${item.status} ${item.kind}`,
            item.status === "sent" && "with the agent",
          ),
        ),
      ),
      listSection("## To decide", [
        ...toDecide.proposals.map(proposalLine),
        ...toDecide.drifts.map(driftLine),
      ]),
      listSection("## To do", todo.map(taskLine)),
      listSection("## Doing", doing.map(taskLine)),
      listSection("## Done", [...done.slice(-DONE_SHOWN).map(taskLine), ...earlier]),
    ) || "The Board is empty."
  );
}

const WAITING_SHOWN = 10;

export function renderNext({ next, batch, waiting }: ResultOf<typeof operations.taskNext>): string {
  const tasks = batch ?? (next ? [next] : []);
  const reasons = waiting.slice(0, WAITING_SHOWN).map((task) => `${nameOf(task)}: ${task.message}`);
  return paragraphs(
    tasks.length > 0 ? list(tasks.map(taskLine)) : "Nothing is runnable.",
    listSection(
      "## Waiting",
      waiting.length > WAITING_SHOWN ? [...reasons, `and ${waiting.length - WAITING_SHOWN} more`] : reasons,
    ),
  );
}

export function renderDrift(drift: ResultOf<typeof operations.driftShow>, { link }: View): string {
  const decidedBy = drift.decidedBy ?? drift.resolvedBy;
  let option = 0;
  const titles = drift.options.map(({ title }) => `### ${title}`);
  // The options are numbered, since `--option` takes a number.
  const body = drift.body.replace(/^### .*/gm, (heading) =>
    heading.trimEnd() === titles[option] ? `### ${++option}. ${heading.slice(4)}` : heading,
  );
  return paragraphs(
    lines(
      `# ${driftLine(drift)}`,
      link(drift.path),
      drift.attached &&
        `To see how the Model would change: \`trama proposal show ${labelOf(drift.attached)}\``,
      drift.previous !== null && `Earlier Drift: ${drift.previous}`,
      drift.task !== null && `Fix Task: ${drift.task}`,
      decidedBy !== null && `Decided by: ${decidedBy}`,
      drift.asked !== null && `The developer's words: ${drift.asked}`,
      drift.note !== null && `Note: ${drift.note}`,
      drift.blocks.length > 0 && `Blocks: ${drift.blocks.map(labelOf).join(", ")}`,
    ),
    body,
  );
}

type HistoryEntry = ResultOf<typeof operations.historyList>["entries"][number];

export const historyLine = (entry: HistoryEntry): string =>
  withProse(annotated(nameOf(entry), (entry.updated ?? entry.created)?.slice(0, 10)), entry.summary ?? "");

export const renderHistoryEntry = (entry: ResultOf<typeof operations.historyShow>): string =>
  paragraphs(
    `# ${annotated(entry.title, (entry.updated ?? entry.created)?.slice(0, 10))}`,
    entry.summary,
    entry.body,
    listSection(
      "## Tasks",
      entry.work.map(({ id, title, refs, finished }) =>
        annotated(title ?? id, codes(refs), finished?.slice(0, 10)),
      ),
    ),
  );
