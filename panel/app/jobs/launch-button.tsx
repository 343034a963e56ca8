import type { ComponentChildren } from "preact";
import { hasConversation } from "../../../workflow/views/job-words.ts";
import type { Input } from "../../protocol.ts";
import { useAction } from "../hooks.ts";
import { Notice } from "../parts.tsx";
import { useRoute } from "../route.ts";

/** Launches the agent, and opens its conversation if it has one. */
export function useLaunch() {
  const { run, ...state } = useAction();
  const [, go] = useRoute();
  const launch = (job: Input<"launch">, then?: () => void): void =>
    run("launch", job, (launched) => {
      if (hasConversation(launched)) go({ job: launched.id });
      then?.();
    });
  return { ...state, launch };
}

export function LaunchButton({
  job,
  whyNot,
  kind = "quiet",
  children,
}: {
  job: Input<"launch">;
  whyNot?: string | null | undefined;
  kind?: string;
  children: ComponentChildren;
}) {
  const { launch, error, isBusy } = useLaunch();
  return (
    <>
      <button
        class={kind}
        disabled={isBusy || !!whyNot}
        title={whyNot ?? undefined}
        onClick={() => launch(job)}
      >
        {children}
      </button>
      <Notice error={error} />
    </>
  );
}
