import { useEffect, useState } from "preact/hooks";
import type { Result } from "../../protocol.ts";
import { RefLink } from "../diagram/details.tsx";
import { useAction, useQuery } from "../hooks.ts";
import { LaunchButton } from "../jobs/launch-button.tsx";
import { Badge, CardTitle, Notice, Prose } from "../parts.tsx";
import { useRoute } from "../route.ts";
import { tellEditor } from "../transport.ts";
import { Consequences, formatFindingsNotice } from "./consequences.tsx";
import { Behaviour } from "./proposal-card.tsx";

type Summary = Result<"board">["toDecide"]["drifts"][number];

const KEEP = 0;

/** As in `src/order.ts:40`. */
const PLACE = /(?<![^\s`(])([\p{L}\p{N}_@./-]+\.\w+):(\d+)/gu;

const CodePlaces = ({ where }: { where: string }) => (
  <p class="refs">
    {[...where.matchAll(PLACE)].slice(0, 8).map(([place, path = "", line]) => (
      <button
        class="link"
        onClick={() => tellEditor?.({ kind: "open", path, line: Math.max(1, Number(line)) })}
      >
        Open {place.split("/").at(-1)}
      </button>
    ))}
  </p>
);

function DriftDetails({ summary: { id, attached, refs }, busy }: { summary: Summary; busy: string | null }) {
  const drift = useQuery("driftShow", { id }).result;
  const proposal = useQuery("proposalShow", attached && { id: attached.id }).result;
  const { run, error, isBusy } = useAction();
  const [, go] = useRoute();
  const [chosen, choose] = useState<number>();
  const [note, setNote] = useState("");
  if (!drift) return null;
  const { happens, should, where, options, blocks, version: expectedVersion } = drift;
  const choice = chosen ?? (options.length === 0 && attached ? KEEP : 1);
  const fixes = options.length > 0 ? options : [{ title: "Make the code follow the Model", text: "" }];
  const option = (value: number, title: string, text: string, isRecommended: boolean) => (
    <label key={value} class="choice">
      <input type="radio" name={id} checked={choice === value} onChange={() => choose(value)} />
      <div>
        <b>{title}</b> {isRecommended && <Badge tone="accent">Recommended</Badge>}
        <Prose text={text} />
      </div>
    </label>
  );
  const decide = (): void =>
    run(
      "driftResolve",
      choice === KEEP
        ? { id, note, expectedVersion, acceptProposal: true, expectedProposalVersion: proposal?.version }
        : { id, note, expectedVersion, fixCode: true, option: options.length > 0 ? choice : undefined },
      ({ findings }) => findings && go({ notice: formatFindingsNotice(findings) }),
    );
  return (
    <>
      <p class="refs">
        {refs.map((ref) => (
          <RefLink key={ref} to={ref} />
        ))}
      </p>
      <div class="sides">
        <div>
          <h3>The code</h3>
          <Prose text={happens} />
          <small>
            <Prose text={where} />
          </small>
          {tellEditor && <CodePlaces where={where} />}
        </div>
        {should !== "" && (
          <div>
            <h3>The Model</h3>
            <Prose text={should} />
          </div>
        )}
      </div>
      {blocks.length > 0 && (
        <p class="hint">
          Blocks{" "}
          {blocks
            .slice(0, 8)
            .map((task) => task.number ?? task.id)
            .join(", ")}
          {blocks.length > 8 && " and more"}
        </p>
      )}
      {fixes.map(({ title, text }, index) =>
        option(index + 1, title, text, index === 0 && options.length > 0),
      )}
      {option(
        KEEP,
        "Keep the code",
        "The Model changes to say what the code does.",
        options.length === 0 && !!attached,
      )}
      {choice === KEEP && proposal && (
        <>
          <Behaviour proposal={proposal} />
          <Consequences proposal={proposal} />
        </>
      )}
      {choice === KEEP && !attached && (
        <p class="hint">Your agent will write the change to the Model, as a Proposal for you to approve.</p>
      )}
      <input
        aria-label="Note"
        placeholder="A note for the agent (optional)"
        value={note}
        onInput={({ currentTarget }) => setNote(currentTarget.value)}
      />
      <fieldset
        class="actions"
        disabled={isBusy || busy !== null}
        title={busy ?? undefined}
        data-version={`${expectedVersion} ${proposal?.version ?? ""}`}
      >
        {choice === KEEP && !attached ? (
          <LaunchButton job={{ kind: "resolve", drifts: [id], keepCode: true, note }} kind="primary">
            Keep the code
          </LaunchButton>
        ) : (
          <button class="primary" disabled={choice === KEEP && !proposal} onClick={decide}>
            {choice === KEEP ? "Keep the code" : "Fix the code"}
          </button>
        )}
        <button onClick={() => run("driftResolve", { id, note, expectedVersion, dismiss: true })}>
          Dismiss
        </button>
      </fieldset>
      {busy && <p class="hint">{busy}</p>}
      <Notice error={error} />
    </>
  );
}

export function DriftCard({ drift, isOpen, busy }: { drift: Summary; isOpen: boolean; busy: string | null }) {
  const { isWithAgent, resolvedIn } = drift;
  const isElsewhere = isWithAgent || resolvedIn !== null;
  const [isShown, setShown] = useState(isOpen && !isElsewhere);
  useEffect(() => setShown((was) => was && !isElsewhere), [isElsewhere]);
  return (
    <details class="card" open={isShown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>
        <CardTitle card={drift}>
          <Badge tone="removed">≠ {drift.critical ? "Critical Drift" : "Drift"}</Badge>{" "}
          {drift.previous !== null && <Badge tone="warning">Came back</Badge>}{" "}
          {isElsewhere && (
            <Badge>
              {resolvedIn
                ? `Resolved when you approve ${resolvedIn.number ?? resolvedIn.id}`
                : "With the agent"}
            </Badge>
          )}
        </CardTitle>
      </summary>
      {isShown && <DriftDetails summary={drift} busy={busy} />}
    </details>
  );
}
