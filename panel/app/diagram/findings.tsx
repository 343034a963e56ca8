import { useEffect, useState } from "preact/hooks";
import { count } from "../../../compiler/wording.ts";
import { nodesById, visiting, type Diagram } from "../../../diagram-sprotty/diagram.ts";
import type { Highlight } from "../../../diagram-sprotty/sprotty-graph.ts";
import type { Result } from "../../protocol.ts";
import { useQuery } from "../hooks.ts";
import { Badge, Empty, Notice, Paged, Prose } from "../parts.tsx";
import { useRoute } from "../route.ts";
import { edgesTaking } from "./edges-taking.ts";

type Finding = Result<"verify">["findings"][number];

interface Props {
  readonly diagram: Diagram | undefined;
  readonly onChange: (highlight: Highlight) => void;
}

/** The panel's server answers nothing else meanwhile, so the search is shorter than the command's. */
const MAX_STATES = 300_000;
const STEPS_SHOWN = 150;

/** Goes through a trace one Transition at a time, on the diagram of whichever Machine takes it. */
function Replay({ finding, diagram, onChange, onBack }: Props & { finding: Finding; onBack: () => void }) {
  const [, go] = useRoute();
  const steps = finding.trace.flatMap(({ steps: own }) =>
    own.map((step, index) => ({ ...step, isFirst: index === 0 })),
  );
  const [at, setAt] = useState(0);
  const level = steps[at]?.machine ?? finding.machine ?? undefined;
  useEffect(() => go({ level, selected: undefined }), [level]);
  useEffect(() => {
    const step = steps[at];
    if (!diagram || diagram.ref !== step?.machine) return onChange({});
    const own = steps.slice(0, at + 1).filter(({ machine }) => machine === step.machine);
    const idOf = (name: string): string => diagram.nodes.find(({ label }) => label === name)?.id ?? "";
    const nodes = nodesById(diagram);
    const visited = visiting(
      nodes,
      own.flatMap(({ from, to }) => [from, to].map(idOf)),
    );
    const taken = edgesTaking(
      diagram,
      own.filter(({ stays }) => !stays).map(({ ref, target }) => [ref, target]),
    );
    return onChange({
      current: idOf(step.to),
      lit: new Set([...visited, ...taken]),
    });
  }, [at, diagram]);

  const first = Math.max(0, at - STEPS_SHOWN / 2);
  return (
    <>
      <button class="link" onClick={onBack}>
        ← All findings
      </button>
      <Prose text={finding.message} />
      <p class="hint">
        {finding.possible && "Only if the conditions on the way allow it. "}
        <Prose inline text={finding.hint} />
      </p>
      <div class="actions">
        <button disabled={at === 0} onClick={() => setAt(at - 1)}>
          Back
        </button>
        <button class="primary" disabled={at >= steps.length - 1} onClick={() => setAt(at + 1)}>
          Next
        </button>
        <small>{steps.length === 0 ? "That is so from the start." : `${at + 1} of ${steps.length}`}</small>
      </div>
      {steps
        .slice(first, first + STEPS_SHOWN)
        .map(({ machine, from, event, to, isFirst, conditional, stays, prose }, index) => (
          <button
            key={first + index}
            class={`choice step ${isFirst ? "" : "caused"}`}
            aria-pressed={first + index === at}
            onClick={() => setAt(first + index)}
          >
            <code>{event}</code>
            <span>
              {machine}: {stays ? "stays in" : `${from} →`} <b>{to}</b>
            </span>
            {conditional && <small class="clamped">{stays ? `Not taken: ${prose}` : prose}</small>}
          </button>
        ))}
    </>
  );
}

export function Findings({ proposal, ...props }: Props & { proposal: string | undefined }) {
  const { result, error } = useQuery("verify", { proposal, maxStates: MAX_STATES });
  const [chosen, choose] = useState<string>();
  const keyOf = ({ kind, subject }: Finding): string => `${kind} ${subject ?? ""}`;
  const finding = result?.findings.find((each) => keyOf(each) === chosen);
  useEffect(() => props.onChange({}), [!finding]);
  if (!result) return error ? <Notice error={error} /> : <Empty>Searching…</Empty>;
  if (finding)
    return (
      <Replay
        key={JSON.stringify(finding.trace)}
        finding={finding}
        onBack={() => choose(undefined)}
        {...props}
      />
    );
  const { valid, complete, configurations, findings, known, silencedRules } = result;
  const extent =
    complete && configurations === 0
      ? "There was nothing to search: no Machine can be kept waiting by another, or miss its Events."
      : `${count(configurations, "configuration")} searched${complete ? ": all that matter." : ", which is not all. `trama verify` goes further."}`;
  return (
    <>
      <p class="kind">All Machines together</p>
      <h2>
        {!valid
          ? "The Model has errors"
          : findings.length > 0
            ? count(findings.length, "finding")
            : `${known > 0 ? "Nothing new" : "Nothing found"}${complete ? "" : " so far"}`}
      </h2>
      {valid && (
        <p class="hint">
          <Prose inline text={`${extent} Warnings about one Machine are on its diagram.`} />
        </p>
      )}
      {known > 0 && (
        <p class="hint">Not shown: {count(known, "finding")} that the Model has without this Proposal.</p>
      )}
      {silencedRules.map((rule) => (
        <p key={rule} class="hint">
          <Prose inline text={`Not proved, because a possible violation is silenced: ${rule}.`} />
        </p>
      ))}
      <Paged items={findings}>
        {(each) => (
          <button key={keyOf(each)} class="choice" onClick={() => choose(keyOf(each))}>
            <span>
              <Badge tone={each.severity === "error" ? "removed" : "warning"}>▲ {each.kind}</Badge>{" "}
              {each.possible && <Badge>possible</Badge>}
            </span>
            <Prose inline text={each.message} />
          </button>
        )}
      </Paged>
    </>
  );
}
