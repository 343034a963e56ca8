import { WORDS } from "../../../workflow/missions/report-words.ts";
import type { Result } from "../../protocol.ts";
import { RefLink } from "../diagram/details.tsx";
import { useAction } from "../hooks.ts";
import { Badge, Confirm, Empty, Notice, Paged, Prose } from "../parts.tsx";
import { AssessForm } from "./assess-form.tsx";
import { Field, Form, textOf } from "./form.tsx";
import { StateBadge } from "./state-badge.tsx";

export type Mission = Result<"resume">;

export type CriterionView = Mission["criteria"][number];

/** An assessment, with the Evidence that it rests on. */
function Assessment({
  mission,
  assessment: { status, result, verifier, created, note, evidence: evidenceIds },
}: {
  mission: Mission;
  assessment: CriterionView["assessments"][number];
}) {
  return (
    <p class="hint">
      {status === "lapsed" ? "Was assessed" : "Assessed"} as {WORDS.en[result]} by{" "}
      {verifier.replace(/^human:/, "").replace(/^mechanism:/, "the check ")}, {created?.slice(0, 10)}.{" "}
      <Prose inline text={note ?? ""} />
      {evidenceIds.map((evidenceId) => {
        const evidence = mission.evidence.find(({ id }) => id === evidenceId);
        return (
          <span key={evidenceId} class="assessment-evidence">
            Evidence: <code>{evidence?.title ?? evidenceId}</code>{" "}
            <StateBadge state={evidence?.state ?? "missing"} />
          </span>
        );
      })}
    </p>
  );
}

const LAPSE_MESSAGES = {
  criterion: "It has changed since it was assessed, or what it cites has.",
  objective: "The objective has changed since it was assessed.",
};

function Criterion({ mission, criterion }: { mission: Mission; criterion: CriterionView }) {
  const { id, text, optional, refs, state, lapseReason, version, assessments } = criterion;
  const { run, error } = useAction();
  const hasForkedRevisions = mission.forks.some(
    ({ kind, subject }) => kind === "criterion" && subject === id,
  );
  return (
    <div class="card" data-version={version}>
      <h4>
        {text} <StateBadge state={state} /> {optional && <Badge>optional</Badge>}
      </h4>
      <p class="refs">
        {refs.map((ref) => (
          <RefLink key={ref} to={ref} />
        ))}
      </p>
      {lapseReason && <p class="hint">{LAPSE_MESSAGES[lapseReason]}</p>}
      {hasForkedRevisions ? (
        <p class="hint">This is one of its revisions. Keep one under Forks.</p>
      ) : (
        assessments
          .filter(({ status }) => status !== "superseded")
          .map((assessment) => <Assessment key={assessment.id} mission={mission} assessment={assessment} />)
      )}
      {mission.status === "open" && !hasForkedRevisions && (
        <div class="actions">
          <AssessForm mission={mission} criterion={criterion} />
          <Form
            label="Reword…"
            submit="Save"
            operation="criterionEdit"
            version={version}
            input={(data) => ({ id, text: textOf(data, "text"), expectedVersion: version })}
          >
            <Field name="text" label="What has to be true" start={text} />
          </Form>
          <Confirm
            key={version}
            label="Remove"
            question="Remove this criterion"
            onConfirm={() => run("criterionRemove", { id, expectedVersion: version })}
          />
        </div>
      )}
      <Notice error={error} />
    </div>
  );
}

/** What the Product Brief suggests, and the contract does not have. */
function Candidates({ mission }: { mission: Mission }) {
  const { run, error, isBusy } = useAction();
  const left = mission.define?.brief?.candidateCriteria.filter((text) =>
    mission.criteria.every((own) => own.text !== text),
  );
  return (
    <>
      {left?.map((text) => (
        <fieldset key={text} class="actions hint" disabled={isBusy}>
          The Brief suggests: {text}
          <button class="quiet" onClick={() => run("criterionAdd", { mission: mission.id, text })}>
            Adopt
          </button>
        </fieldset>
      ))}
      <Notice error={error} />
    </>
  );
}

export const Criteria = ({ mission }: { mission: Mission }) => (
  <section aria-label="Success Contract">
    <h3>Success Contract{mission.contract.revision > 0 && `, revision ${mission.contract.revision}`}</h3>
    <Paged items={mission.criteria}>
      {(criterion) => <Criterion key={criterion.id} mission={mission} criterion={criterion} />}
    </Paged>
    {mission.criteria.length === 0 && <Empty>Without a required criterion, nothing can be verified.</Empty>}
    {mission.status === "open" && <Candidates mission={mission} />}
    {mission.status === "open" && (
      <Form
        label="Add a criterion…"
        submit="Add"
        operation="criterionAdd"
        input={(data) => ({
          mission: mission.id,
          text: textOf(data, "text") ?? "",
          optional: data.has("optional"),
          refs: [textOf(data, "ref") ?? []].flat(),
        })}
      >
        <Field name="text" label="What has to be true" />
        <Field name="ref" label="The element that it is about (optional)" isOptional />
        <label>
          <input type="checkbox" name="optional" /> Optional
        </label>
      </Form>
    )}
  </section>
);
