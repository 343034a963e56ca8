import { useEffect, useState } from "preact/hooks";
import type { BrokenCard } from "../../../workflow/cards/card.ts";
import { WORDS } from "../../../workflow/missions/report-words.ts";
import { PERSPECTIVE_HINTS, PERSPECTIVES, type Perspective } from "../../../workflow/missions/words.ts";
import { useAction, useQuery } from "../hooks.ts";
import { Badge, Empty, Notice, Paged, Prose } from "../parts.tsx";
import { Criteria } from "./criteria.tsx";
import { Define } from "./define.tsx";
import { Executions } from "./executions.tsx";
import { Forks } from "./forks.tsx";
import { Field, Form, textOf } from "./form.tsx";
import { Linked } from "./linked.tsx";
import { StateBadge } from "./state-badge.tsx";

/** Evidence lies anywhere in the project, where no change is announced. */
const LOOK_AGAIN_MS = 1500;

const BrokenCards = ({ cards }: { cards: readonly BrokenCard[] }) =>
  cards.length === 0 ? null : (
    <div class="broken-cards">
      <Paged items={cards} page={5}>
        {({ path, line, message }) => (
          <Notice key={path} error={{ message: `\`${path}:${line}\` is left out. ${message}` }} />
        )}
      </Paged>
    </div>
  );

/** `reportedPaths` are the unreadable cards that the page names already. */
function MissionDetails({ id, reportedPaths }: { id: string; reportedPaths: ReadonlySet<string> }) {
  const { result: mission, error } = useQuery("resume", { mission: id }, LOOK_AGAIN_MS);
  const action = useAction();
  if (!mission || error?.code === "broken-card") return <Notice error={error} />;
  const { objective, outcome, status, perspective, perspectiveSource, activity, readiness, define } = mission;
  return (
    <article>
      <p class="kind">
        {WORDS.en[perspective]}
        {perspectiveSource === "inferred" && " (inferred)"} ·{" "}
        {status === "closed" ? "closed" : WORDS.en[activity]}
      </p>
      <h2>
        {objective} <StateBadge state={outcome} />
      </h2>
      <Prose text={mission.context} />
      <Notice error={error} />
      <BrokenCards cards={mission.broken.filter(({ path }) => !reportedPaths.has(path))} />
      {mission.drifts.length > 0 && (
        <p class="notice plain">
          <Badge tone="warning">▲ {WORDS.en.drifts}</Badge>{" "}
          {mission.drifts.map(({ title }) => title).join("; ")}
        </p>
      )}
      <Forks mission={mission} />
      {define && <Define mission={mission} define={define} />}
      <Criteria mission={mission} />
      <Executions mission={mission} />
      {readiness.status !== "not_assessed" && (
        <>
          <h3>Readiness</h3>
          <p>
            <StateBadge state={readiness.status} />{" "}
            {[readiness.blocker, ...readiness.gaps].filter(Boolean).join("; ")}
          </p>
        </>
      )}
      <Linked mission={mission} />
      <fieldset class="actions end" data-version={id}>
        <button
          class="quiet"
          onClick={() => action.run(status === "open" ? "missionClose" : "missionReopen", { mission: id })}
        >
          {status === "open" ? "Close this Mission" : "Open it again"}
        </button>
      </fieldset>
      <Notice error={action.error} />
    </article>
  );
}

export function Missions() {
  const { result, error } = useQuery("missionList", {}, 2 * LOOK_AGAIN_MS);
  const missions = result?.missions.toReversed();
  const broken = result?.broken ?? [];
  const [chosen, choose] = useState<string>();
  const shown =
    missions?.find(({ id }) => id === chosen) ??
    missions?.find(({ status }) => status === "open") ??
    missions?.[0];
  // The Mission on screen stays there when it is closed or another one is started elsewhere.
  useEffect(() => choose((chosenId) => chosenId ?? shown?.id), [shown?.id]);
  return (
    <div class="missions">
      {error && (
        <div class="broken-cards">
          <Notice error={error} />
        </div>
      )}
      <BrokenCards cards={broken} />
      <nav aria-label="Missions">
        <Form
          label="Start a Mission…"
          submit="Start"
          operation="start"
          input={(data) => ({
            goal: textOf(data, "goal") ?? "",
            perspective: textOf(data, "perspective") as Perspective,
          })}
          onDone={({ id }) => choose(id)}
        >
          <Field name="goal" label="What is to be achieved" />
          {PERSPECTIVES.map((value) => (
            <label key={value} class="choice">
              <input type="radio" name="perspective" value={value} required />
              <div>
                <b>{PERSPECTIVE_HINTS[value][0]}</b> <small>{PERSPECTIVE_HINTS[value][1]}</small>
              </div>
            </label>
          ))}
        </Form>
        <Paged items={missions ?? []}>
          {({ id, objective, outcome, status, met, required, forkCount }) => (
            <button key={id} class="choice" aria-pressed={id === shown?.id} onClick={() => choose(id)}>
              <b class="clamped">{objective}</b>
              <span>
                <StateBadge state={outcome} /> {status === "closed" && <Badge>closed</Badge>}{" "}
                {forkCount > 0 && <StateBadge state="forked" />}{" "}
                <small>
                  {met} of {required} met
                </small>
              </span>
            </button>
          )}
        </Paged>
      </nav>
      {shown && (
        <MissionDetails
          key={shown.id}
          id={shown.id}
          reportedPaths={new Set(broken.map(({ path }) => path))}
        />
      )}
      {missions?.length === 0 && broken.length === 0 && (
        <Empty>
          A Mission says why you are building something, and shows with evidence whether it worked. The map
          needs none.
        </Empty>
      )}
    </div>
  );
}
