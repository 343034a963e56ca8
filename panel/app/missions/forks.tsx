import { WORDS } from "../../../workflow/missions/report-words.ts";
import { useAction } from "../hooks.ts";
import { Confirm, Notice, Paged } from "../parts.tsx";
import type { Mission } from "./criteria.tsx";
import { StateBadge } from "./state-badge.tsx";

function Fork({ missionId, fork }: { missionId: string; fork: Mission["forks"][number] }) {
  const { kind, title, records, version } = fork;
  const { run, error } = useAction();
  return (
    <div class="card" data-version={version}>
      <h4>
        {WORDS.en[kind]}
        {title && `: ${title}`}
      </h4>
      <div class="rows">
        {records.map(({ id, state, text }) => (
          <div key={id} class="fork-record">
            <span>
              {state && <StateBadge state={state} />} {text}
            </span>
            <Confirm
              label="Keep"
              question="Keep this record"
              onConfirm={() =>
                run("missionResolve", { mission: missionId, keep: id, expectedVersion: version })
              }
            />
          </div>
        ))}
      </div>
      <Notice error={error} />
    </div>
  );
}

export const Forks = ({ mission: { id, forks } }: { mission: Mission }) =>
  forks.length === 0 ? null : (
    <section aria-label={WORDS.en.forks}>
      <h3>{WORDS.en.forks}</h3>
      <p class="hint">{WORDS.en.forkExplanation}</p>
      <Paged items={forks}>{(fork) => <Fork key={fork.version} missionId={id} fork={fork} />}</Paged>
    </section>
  );
