import type { ComponentChildren } from "preact";
import { useQuery } from "../hooks.ts";
import { LaunchButton } from "./launch-button.tsx";

/** Runs one Task, one design or all Tasks. It is disabled, and says why, while that would be refused. */
export function RunButton({
  busy,
  children,
  ...extent
}: {
  task?: string;
  design?: string;
  busy: string | null;
  children: ComponentChildren;
}) {
  const job = { kind: "run", ...extent } as const;
  const { error } = useQuery("launchCheck", busy === null ? job : null);
  return (
    <LaunchButton job={job} whyNot={busy ?? error?.message} kind="quiet accent">
      {children}
    </LaunchButton>
  );
}
