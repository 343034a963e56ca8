import { useAction } from "../hooks.ts";
import { Notice, Paged } from "../parts.tsx";
import type { Mission } from "./criteria.tsx";
import { Choices, Field, Form, textOf } from "./form.tsx";
import { StateBadge } from "./state-badge.tsx";

export const EVIDENCE_PROMPT = "Its path, its address or your words";

export const EVIDENCE_KINDS = [
  ["file", "A file of the project"],
  ["url", "An address"],
  ["attestation", "What I saw"],
] as const;

export function Executions({ mission }: { mission: Mission }) {
  const { run, error } = useAction();
  const evidence = Map.groupBy(mission.evidence, ({ execution }) => execution);
  const isOpen = mission.status === "open";
  return (
    <section aria-label="Executions">
      <h3>Executions and their Evidence</h3>
      <Paged items={mission.executions.toReversed()} page={15}>
        {({ id, title, status, actor, by, task }) => (
          <div key={id} class="card">
            <h4>
              {title} <StateBadge state={status} /> <small>{by === null ? actor : `${actor}: ${by}`}</small>
            </h4>
            <Paged items={[...new Set([id, task])].flatMap((key) => evidence.get(key ?? "") ?? [])}>
              {(each) => (
                <p key={each.id}>
                  <code>{each.title}</code> <StateBadge state={each.state} />
                </p>
              )}
            </Paged>
            {isOpen && (
              <div class="actions">
                <Form
                  label="Add Evidence…"
                  submit="Add"
                  operation="evidenceAdd"
                  input={(data) => ({
                    mission: mission.id,
                    execution: id,
                    [textOf(data, "kind")!]: textOf(data, "value"),
                  })}
                >
                  <Choices name="kind" label="Kind" options={EVIDENCE_KINDS} />
                  <Field name="value" label={EVIDENCE_PROMPT} />
                </Form>
                {status === "in_progress" && task !== id && (
                  <button class="quiet" onClick={() => run("executionUpdate", { id, status: "completed" })}>
                    Mark as completed
                  </button>
                )}
              </div>
            )}
          </div>
        )}
      </Paged>
      <Notice error={error} />
      {isOpen && (
        <Form
          label="Record work…"
          submit="Start"
          operation="executionStart"
          input={(data) => ({ mission: mission.id, title: textOf(data, "title") ?? "" })}
        >
          <Field name="title" label="What the work is" />
        </Form>
      )}
    </section>
  );
}
