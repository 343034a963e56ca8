import { useEffect, useState } from "preact/hooks";
import type { Result } from "../../protocol.ts";
import { ChangeDiff } from "../changes.tsx";
import { useAction, useQuery } from "../hooks.ts";
import { useLaunch } from "../jobs/launch-button.tsx";
import { Badge, CardTitle, Notice, Paged, Prose, Refs } from "../parts.tsx";
import { routeTo, useRoute } from "../route.ts";
import { tellEditor } from "../transport.ts";
import { Consequences, formatFindingsNotice } from "./consequences.tsx";

type Proposal = Result<"proposalShow">;

function Decision({
  proposal: { id, status, stale, tasks, version: expectedVersion },
}: {
  proposal: Proposal;
}) {
  const [, go] = useRoute();
  const { run, error, isBusy } = useAction();
  const [feedback, setFeedback] = useState<string>();
  const { launch } = useLaunch();
  // If the launch is refused, the request is on the Board.
  const revise = (): void =>
    run("proposalReject", { id, expectedVersion, feedback, revise: true }, ({ request }) =>
      launch({ kind: "design", request: request! }),
    );
  const approve = (): void =>
    run("proposalApprove", { id, expectedVersion }, ({ findings, scanFailure }) => {
      if (tasks.length > 0) go({ tab: "board" });
      const scanNotice =
        scanFailure && `It is approved, but not scanned. ${scanFailure.message} ${scanFailure.hint ?? ""}`;
      go({ notice: [formatFindingsNotice(findings), scanNotice].filter(Boolean).join(" ") || undefined });
    });
  return (
    <>
      {feedback !== undefined && (
        <textarea
          aria-label="Why"
          placeholder="Why? The agent will read this."
          value={feedback}
          onInput={({ currentTarget }) => setFeedback(currentTarget.value)}
        />
      )}
      <fieldset class="actions" disabled={isBusy} data-version={expectedVersion}>
        {stale.length > 0 && (
          <button class="primary" onClick={() => run("proposalRebase", { id })}>
            Rebase
          </button>
        )}
        {status === "draft" && stale.length === 0 && (
          <button class="primary" onClick={() => run("proposalSubmit", { id })}>
            Submit
          </button>
        )}
        {status === "open" && feedback === undefined && (
          <>
            <button
              class={stale.length > 0 ? "" : "primary"}
              disabled={stale.length > 0}
              title={stale.length > 0 ? "Rebase it first" : undefined}
              onClick={approve}
            >
              Approve
            </button>
            <button onClick={() => setFeedback("")}>Reject…</button>
          </>
        )}
        {feedback !== undefined && (
          <>
            <button class="danger" onClick={() => run("proposalReject", { id, expectedVersion, feedback })}>
              Reject
            </button>
            <button disabled={feedback.trim() === ""} onClick={revise}>
              Reject and revise
            </button>
            <button onClick={() => setFeedback(undefined)}>Cancel</button>
          </>
        )}
      </fieldset>
      <Notice error={error} />
    </>
  );
}

export function Behaviour({ proposal: { touched, changes } }: { proposal: Proposal }) {
  return (
    <>
      <Paged items={touched} page={8}>
        {({ file, change, path }) => (
          <details
            key={file}
            class="file"
            open={touched.length <= 4 && changes.some((each) => each.file === file)}
          >
            <summary>
              <code>{file}</code>{" "}
              {change !== "changed" && (
                <Badge tone={change === "added" ? "added" : "removed"}>{change}</Badge>
              )}
              {path !== null && tellEditor && (
                <button class="link" onClick={() => tellEditor?.({ kind: "open", path, line: 1 })}>
                  Open
                </button>
              )}
            </summary>
            {changes.every((each) => each.file !== file) && (
              <p class="hint">Only its layout, its place or renamed references change.</p>
            )}
            <ChangeDiff changes={changes.filter((change) => change.file === file)} />
          </details>
        )}
      </Paged>
    </>
  );
}

/** Why, what it changes, the work that it brings, and the buttons that decide it. */
export function ProposalDetails({ id, withHead }: { id: string; withHead?: boolean }) {
  const { result: proposal, error } = useQuery("proposalShow", { id });
  const [, go] = useRoute();
  if (!proposal) return <Notice error={error} />;
  const { body, changes, tasks, drifts, errors, required, status } = proposal;
  const machines = [
    ...new Set(
      changes.flatMap(({ kind, ref }) =>
        ["machine", "state", "transition"].includes(kind) ? ref.split("/")[0]! : [],
      ),
    ),
  ];
  return (
    <>
      {withHead && (
        <>
          <p class="kind">
            {status} Proposal {proposal.number}
          </p>
          <h2>{proposal.title}</h2>
        </>
      )}
      {required.length > 0 && (
        <p class="hint">
          On top of {required.map(({ number, title }) => `${number ?? ""} ${title}`).join(", ")}
        </p>
      )}
      <Prose text={body} />
      {errors.slice(0, 3).map((problem) => (
        <Notice error={problem.code === "stale" ? { message: problem.message } : problem} />
      ))}
      <Consequences proposal={proposal} />
      <Decision key={id} proposal={proposal} />
      <h3>Change in behaviour</h3>
      <div class="actions">
        {machines.slice(0, 6).map((machine) => (
          <button
            key={machine}
            class="quiet"
            onClick={() => go({ ...routeTo(machine), selected: undefined, proposal: id })}
          >
            View {machine} on diagram
          </button>
        ))}
      </div>
      <Behaviour proposal={proposal} />
      {tasks.length > 0 && (
        <>
          <h3>Tasks</h3>
          <ol class="steps">
            {tasks.map((task) => (
              <li key={task.id}>
                <details>
                  <summary>{task.title}</summary>
                  <p class="refs">
                    <Refs refs={task.refs} />
                  </p>
                  <Prose text={task.body} />
                </details>
              </li>
            ))}
          </ol>
        </>
      )}
      {drifts.length > 0 && (
        <>
          <h3>Resolves</h3>
          {drifts.map(({ number, title, decision, fix }) => (
            <p>
              <Badge>{number}</Badge> {title}:{" "}
              <b>{decision === "proposal" ? "keep the code" : (fix ?? decision)}</b>
            </p>
          ))}
        </>
      )}
    </>
  );
}

export function ProposalCard({
  proposal,
  isOpen,
}: {
  proposal: { id: string; number: string | null; title: string; status: string; stale?: readonly string[] };
  isOpen: boolean;
}) {
  const [isShown, setShown] = useState(isOpen);
  // A draft that the agent submits unfolds.
  useEffect(() => {
    if (isOpen) setShown(true);
  }, [isOpen]);
  return (
    <details class="card" open={isShown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>
        <CardTitle card={proposal}>
          <Badge tone="added">{proposal.status === "draft" ? "Draft" : "Proposal"}</Badge>{" "}
          {!!proposal.stale?.length && <Badge tone="warning">Stale</Badge>}
        </CardTitle>
      </summary>
      {isShown && <ProposalDetails id={proposal.id} />}
    </details>
  );
}
