import type { Result } from "../../protocol.ts";
import { useAction } from "../hooks.ts";
import { RunButton } from "../jobs/run-button.tsx";
import { Notice, Paged } from "../parts.tsx";
import { TaskCard, type Task } from "./task-card.tsx";

type Design = Result<"board">["designs"][number];

function ModelField({ design: { id, model } }: { design: Design }) {
  const { run, error } = useAction();
  return (
    <>
      <input
        class="model"
        aria-label="Agent's model"
        title="The language model that builds this design, in this working copy"
        placeholder="Agent's usual model"
        defaultValue={model}
        key={model}
        onChange={({ currentTarget }) => run("designModel", { id, model: currentTarget.value })}
      />
      <Notice error={error} />
    </>
  );
}

/** The unfinished Tasks of one design, or those that have none. */
export function DesignGroup({
  design,
  tasks,
  finished,
  busy,
}: {
  design: Design | undefined;
  tasks: readonly Task[];
  finished: number;
  busy: string | null;
}) {
  return (
    <div class="design">
      <h3>
        {design?.title ?? "Other Tasks"}{" "}
        {design && (
          <small>
            {finished} of {finished + tasks.length} done
          </small>
        )}
      </h3>
      {design && (
        <div class="actions">
          <RunButton design={design.id} busy={busy}>
            Run this design
          </RunButton>
          <ModelField design={design} />
        </div>
      )}
      <Paged items={tasks} page={15}>
        {(task) => <TaskCard key={task.id} task={task} busy={busy} />}
      </Paged>
    </div>
  );
}
