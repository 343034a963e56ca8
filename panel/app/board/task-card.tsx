import { useState } from "preact/hooks";
import type { Result } from "../../protocol.ts";
import { useAction, useQuery } from "../hooks.ts";
import { RunButton } from "../jobs/run-button.tsx";
import { Badge, CardTitle, Confirm, Notice, Prose, Refs } from "../parts.tsx";
import { routeTo, useRoute } from "../route.ts";

export type Task = Result<"board">["todo"][number];

function TaskDetails({ task, busy }: { task: Task; busy: string | null }) {
  const { id, refs, technical, column, agent, unchanged } = task;
  const body = useQuery("taskShow", { id }).result?.body ?? "";
  const { run, error } = useAction();
  const [, go] = useRoute();
  const element = refs.find((ref) => !ref.startsWith("requirements/"));
  return (
    <>
      <p class="refs">
        <Refs refs={refs} />
      </p>
      <Prose text={unchanged === null ? body : `${body}\n\nNo change was needed: ${unchanged}`} />
      <div class="actions">
        {column !== "done" && (
          <RunButton task={id} busy={busy}>
            Run
          </RunButton>
        )}
        {!technical && element !== undefined && (
          <button class="quiet" onClick={() => go({ ...routeTo(element), proposal: undefined })}>
            View on diagram
          </button>
        )}
        <button
          class="quiet"
          onClick={() =>
            go({ tab: "requirements", about: refs.length > 0 ? refs : undefined, proposal: undefined })
          }
        >
          View requirements
        </button>
        {agent !== null && (
          <button class="quiet" onClick={() => run("taskTakeBack", { id })}>
            Take back
          </button>
        )}
        {column !== "done" && agent === null && (
          <Confirm
            label="Delete"
            question="Delete this Task"
            whyNot={busy}
            onConfirm={() => run("taskDelete", { id })}
          />
        )}
      </div>
      <Notice error={error} />
    </>
  );
}

export function TaskCard({ task, busy }: { task: Task; busy: string | null }) {
  const [isShown, setShown] = useState(false);
  const { agent, blockers, technical, unchanged, column, cardError } = task;
  return (
    <details
      class={`card task ${agent === null ? "" : "working"}`}
      onToggle={({ currentTarget }) => setShown(currentTarget.open)}
    >
      <summary>
        <CardTitle card={task}>
          {technical && <Badge>Technical</Badge>} {unchanged !== null && <Badge>unchanged</Badge>}
          {agent !== null ? (
            <Badge tone="accent">
              <span class="dot" />
              Agent working: {agent}
            </Badge>
          ) : (
            column === "doing" && blockers.length === 0 && <Badge tone="accent">In progress</Badge>
          )}
        </CardTitle>
        {blockers.slice(0, 3).map(({ id, number, kind, title }) => (
          <small key={id} class="blocked">
            <Badge tone="warning">Blocked</Badge> {kind === "drift" ? "by" : "until"} {number ?? id} {title}
            {kind === "task" && " is done"}
          </small>
        ))}
        {cardError && (
          <small class="blocked">
            <Badge tone="warning">Blocked</Badge> until {cardError.path}:{cardError.line} is corrected
          </small>
        )}
      </summary>
      {isShown && <TaskDetails task={task} busy={busy} />}
    </details>
  );
}
