import { ConfigurationTarget, window, workspace } from "vscode";
import { PLATFORM_NAMES, type Platform } from "../workflow/assistants/platforms.ts";

/** Asks which of these assistants Trama should launch, and keeps the answer in the user's settings. Gives whether one was chosen. */
export async function chooseAgent(among: readonly Platform[]): Promise<boolean> {
  // Cursor is an editor, whose agent is its chat.
  const programs = among.filter((platform) => platform !== "cursor");
  if (programs.length === 0) return false;
  const chosen = await window.showQuickPick(
    [
      ...programs.map((agent) => ({ label: PLATFORM_NAMES[agent], agent })),
      { label: "The editor's chat", agent: "chat" },
    ],
    { title: "Which agent should Trama launch to design, scan and build?", ignoreFocusOut: true },
  );
  if (chosen)
    await workspace.getConfiguration("trama").update("agent", chosen.agent, ConfigurationTarget.Global);
  return chosen !== undefined && chosen.agent !== "chat";
}
