import type { Result } from "../../protocol.ts";
import { useAction } from "../hooks.ts";
import { LaunchButton } from "../jobs/launch-button.tsx";
import { Badge, Confirm, Notice } from "../parts.tsx";

/** A card that is announced, or a design request. */
export function Placeholder({
  item: { id, kind, title, status },
}: {
  item: Result<"board">["inWriting"][number];
}) {
  const { run, error } = useAction();
  const badge =
    status === "requested" ? "Design request" : status === "sent" ? "With the agent" : `Writing a ${kind}…`;
  return (
    <div class="card placeholder">
      <h4>
        {title || "Nothing written yet"} <Badge>{badge}</Badge>
      </h4>
      {status === "requested" && (
        <div class="actions">
          <LaunchButton job={{ kind: "design", request: id }}>Send to agent</LaunchButton>
          <Confirm
            label="Discard"
            question="Discard this request"
            onConfirm={() => run("requestDelete", { id })}
          />
        </div>
      )}
      <Notice error={error} />
    </div>
  );
}
