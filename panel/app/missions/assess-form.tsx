import { useState } from "preact/hooks";
import { WORDS } from "../../../workflow/missions/report-words.ts";
import { RESULTS } from "../../../workflow/missions/words.ts";
import type { CriterionView, Mission } from "./criteria.tsx";
import { EVIDENCE_KINDS, EVIDENCE_PROMPT } from "./executions.tsx";
import { Choices, Field, Form, textOf } from "./form.tsx";

type EvidenceView = Mission["evidence"][number];
type EvidenceChoice = readonly [value: string, text: string];

/** The value is the part of the operation's input that the choice stands for; a new kind of Evidence lacks its text. */
const createChoice = (input: object, text: string): EvidenceChoice => [JSON.stringify(input), text];

const createRecordedChoice = (evidence: readonly EvidenceView[]): EvidenceChoice =>
  createChoice({ evidence: evidence.map(({ id }) => id) }, evidence.map(({ title }) => title).join(", "));

const createChangedFileChoice = (file: string): EvidenceChoice =>
  createChoice({ file }, `${file}, as it is now`);

/** The Evidence of the criterion's own last assessment, if it can be used again. */
function findOwnChoice({ evidence }: Mission, { assessments }: CriterionView): EvidenceChoice | undefined {
  const heads = assessments.filter(({ status }) => status !== "superseded");
  const ownIds = new Set(heads.length === 1 ? heads[0]!.evidence : []);
  const ownEvidence = evidence.filter(({ id }) => ownIds.has(id));
  const [first] = ownEvidence;
  if (!first) return undefined;
  if (ownEvidence.every(({ holds }) => holds)) return createRecordedChoice(ownEvidence);
  return ownEvidence.length === 1 && first.file !== null && first.state === "changed"
    ? createChangedFileChoice(first.file)
    : undefined;
}

function VerdictFields({ mission, criterion }: { mission: Mission; criterion: CriterionView }) {
  const [result, setResult] = useState<string>("met");
  const ownChoice = findOwnChoice(mission, criterion);
  const validEvidence = mission.evidence.filter(({ holds }) => holds).reverse();
  const validFiles = new Set(validEvidence.map(({ file }) => file));
  const choices = new Map([
    ["", "Choose the Evidence…"],
    ...(ownChoice ? [ownChoice] : []),
    ...validEvidence.map((evidence) => createRecordedChoice([evidence])),
    ...mission.evidence.flatMap(({ file, state }) =>
      file !== null && state === "changed" && !validFiles.has(file) ? [createChangedFileChoice(file)] : [],
    ),
    ...EVIDENCE_KINDS.map(([kind, text]) => createChoice({ kind }, `${text}…`)),
    ...(result === "unverified" ? [createChoice({}, "No Evidence")] : []),
  ]);
  const [selectedValue, setSelectedValue] = useState(ownChoice?.[0] ?? "");
  // A selected choice that is no longer offered is never replaced by another.
  const value = choices.has(selectedValue) ? selectedValue : "";
  return (
    <>
      <Choices
        name="result"
        label="Result"
        options={RESULTS.map((each) => [each, WORDS.en[each]])}
        value={result}
        onChoose={setResult}
      />
      <Choices
        name="evidence"
        label="Evidence"
        options={[...choices]}
        value={value}
        onChoose={setSelectedValue}
      />
      {value !== "" && "kind" in (JSON.parse(value) as object) && (
        <Field name="value" label={EVIDENCE_PROMPT} />
      )}
    </>
  );
}

function evidenceIn(data: FormData): object {
  const { kind, ...input } = JSON.parse(textOf(data, "evidence")!) as { kind?: string };
  return kind === undefined ? input : { [kind]: textOf(data, "value") };
}

export const AssessForm = ({ mission, criterion }: { mission: Mission; criterion: CriterionView }) => (
  <Form
    label="Assess…"
    submit="Record"
    operation="assess"
    version={criterion.version}
    input={(data) => ({
      criterion: criterion.id,
      expectedVersion: criterion.version,
      result: textOf(data, "result") as (typeof RESULTS)[number],
      verifier: `human:${textOf(data, "name") ?? ""}`,
      ...evidenceIn(data),
    })}
  >
    <VerdictFields mission={mission} criterion={criterion} />
    <Field name="name" label="Your name" />
  </Form>
);
