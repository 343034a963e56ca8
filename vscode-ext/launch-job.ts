import type { Input } from "../panel/protocol.ts";
import { hasConversation } from "../workflow/views/job-words.ts";
import type { Connection } from "./connection.ts";
import type { Panels } from "./panels.ts";
import { showFailure } from "./show-failure.ts";

/** The panel opens too: the agent's questions and its progress are shown there. */
export async function launchJob(connection: Connection, panels: Panels, job: Input<"launch">): Promise<void> {
  const { result, error } = await connection.call("launch", job);
  if (!result) return showFailure(error!);
  panels.open(connection, { job: hasConversation(result) ? result.id : undefined });
}
