import { WORDS } from "../../../workflow/missions/report-words.ts";
import { STEPS } from "../../../workflow/missions/words.ts";
import { useAction } from "../hooks.ts";
import { LaunchButton, useLaunch } from "../jobs/launch-button.tsx";
import { Badge, Notice, Prose } from "../parts.tsx";
import type { Mission } from "./criteria.tsx";

export function Define({
  mission: { id, status, proposals },
  define,
}: {
  mission: Mission;
  define: NonNullable<Mission["define"]>;
}) {
  const { run, error, isBusy } = useAction();
  const sending = useLaunch();
  const send = (): void =>
    run("missionDefineSend", { mission: id }, ({ request }) => sending.launch({ kind: "design", request }));
  return (
    <section aria-label="DEFINE">
      <h3>DEFINE</h3>
      <div class="actions">
        {STEPS.map((step, index) => (
          <Badge key={step} tone={index < define.steps.length ? "changed" : "plain"}>
            {index < define.steps.length ? "✓" : `${index + 1}.`} {WORDS.en[step]}
          </Badge>
        ))}
      </div>
      {define.questions.map(({ id, text, answer }) => (
        <p key={id} class="hint">
          {text} <b>{answer ?? "Not answered yet."}</b>
        </p>
      ))}
      {define.brief && (
        <details class="card">
          <summary>
            <h4>Product Brief</h4>
          </summary>
          <Prose text={define.brief.text} />
        </details>
      )}
      {status === "open" && (
        <div class="actions">
          {define.brief ? (
            <button
              class={proposals.length > 0 ? "quiet" : "primary"}
              disabled={isBusy || sending.isBusy}
              onClick={send}
            >
              Send as a design
            </button>
          ) : (
            <LaunchButton job={{ kind: "define", mission: id }} kind="primary">
              Define with your agent
            </LaunchButton>
          )}
        </div>
      )}
      <Notice error={error ?? sending.error} />
    </section>
  );
}
