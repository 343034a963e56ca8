import type { Result } from "../../protocol.ts";
import { InvalidCards } from "../file-errors.tsx";
import { useAction } from "../hooks.ts";
import { LaunchButton } from "../jobs/launch-button.tsx";
import { RunButton } from "../jobs/run-button.tsx";
import { Confirm, Empty, Notice, Paged } from "../parts.tsx";
import { DesignGroup } from "./design-group.tsx";
import { DriftCard } from "./drift-card.tsx";
import { Placeholder } from "./placeholder.tsx";
import { ProposalCard } from "./proposal-card.tsx";
import { TaskCard } from "./task-card.tsx";

/** So many cards of a kind start open. */
const OPEN_CARDS = 2;

export function Board({
  board: { inWriting, toDecide, todo, doing, done, designs, broken, busy },
}: {
  board: Result<"board">;
}) {
  const { run, error } = useAction();
  const { proposals, drifts, count } = toDecide;
  const groups = [...Map.groupBy([...doing, ...todo], ({ proposal }) => proposal)];
  // One list, so that a card stays open when a rebase returns it to draft.
  const designed = [...proposals, ...inWriting.filter(({ status }) => status === "draft")];
  const writing = (isWork: boolean) =>
    inWriting
      .filter(({ kind, status }) => status !== "draft" && (kind === "task" || kind === "history") === isWork)
      .map((item) => <Placeholder key={item.id} item={item} />);
  return (
    <section class="board">
      <InvalidCards cards={broken} />
      <section aria-label="To decide">
        <h2>
          To decide <small>{count}</small>
        </h2>
        <div class="actions">
          <LaunchButton job={{ kind: "scan" }}>Scan</LaunchButton>
          <LaunchButton job={{ kind: "import" }}>Import from Code</LaunchButton>
          {drifts.length > 0 && (
            <LaunchButton job={{ kind: "resolve" }} whyNot={busy}>
              Resolve Drifts
            </LaunchButton>
          )}
        </div>
        <Paged items={drifts} page={10}>
          {(drift) => (
            <DriftCard key={drift.id} drift={drift} busy={busy} isOpen={drifts.indexOf(drift) < OPEN_CARDS} />
          )}
        </Paged>
        <Paged items={designed} page={10}>
          {(proposal) => (
            <ProposalCard
              key={proposal.id}
              proposal={proposal}
              isOpen={designed.indexOf(proposal) < Math.min(proposals.length, OPEN_CARDS)}
            />
          )}
        </Paged>
        {writing(false)}
        {count === 0 && inWriting.every(({ status }) => status !== "requested") && (
          <Empty>Nothing to decide.</Empty>
        )}
      </section>
      <section aria-label="Active">
        <h2>
          Active <small>{todo.length + doing.length}</small>
          {groups.length > 0 && <RunButton busy={busy}>Run all</RunButton>}
        </h2>
        <Paged items={groups} page={5}>
          {([proposal, tasks]) => (
            <DesignGroup
              key={proposal}
              design={designs.find(({ id }) => id === proposal)}
              tasks={tasks}
              finished={done.filter((task) => task.proposal === proposal).length}
              busy={busy}
            />
          )}
        </Paged>
        {writing(true)}
        {groups.length === 0 && <Empty>No Tasks.</Empty>}
      </section>
      <section aria-label="Done">
        <h2>
          Done <small>{done.length}</small>{" "}
          {done.length > 0 && (
            <Confirm
              label="Clear"
              question="Remove them"
              whyNot={busy}
              onConfirm={() => run("taskClear", {})}
            />
          )}
        </h2>
        <Notice error={error} />
        <Paged items={done.toReversed()} page={15}>
          {(task) => <TaskCard key={task.id} task={task} busy={busy} />}
        </Paged>
        {done.length === 0 && <Empty>Nothing yet.</Empty>}
      </section>
    </section>
  );
}
