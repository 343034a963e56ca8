import { commands, env, lm, Uri, window } from "vscode";
import type { ToEditor } from "../panel/protocol.ts";
import { PLATFORMS } from "../workflow/assistants/platforms.ts";
import { chooseAgent } from "./choose-agent.ts";
import type { Connection } from "./connection.ts";

type Request = Extract<ToEditor, { kind: "chat" }>;

const NEW_CHAT = "workbench.action.chat.newChat";
const OPEN_CHAT = "workbench.action.chat.open";

async function toCursor({ instruction, model }: Request): Promise<string | undefined> {
  const link = Uri.from({
    scheme: "cursor",
    authority: "anysphere.cursor-deeplink",
    path: "/prompt",
    query: `text=${encodeURIComponent(instruction)}`,
  });
  const choose = model && `choose the model ${model} and `;
  return (await env.openExternal(link))
    ? `The instruction is in Cursor's chat box: ${choose}send it.`
    : undefined;
}

async function toCopilot({ instruction, model }: Request): Promise<string | undefined> {
  const known = await commands.getCommands(true);
  // The commands exist even where no chat is set up, and then do nothing.
  const models = await lm.selectChatModels();
  if (!known.includes(OPEN_CHAT) || models.length === 0) return undefined;
  const chosen = models.find(({ id, name, family }) => [id, name, family].includes(model));
  if (model !== "" && !chosen)
    throw new Error(
      `The chat has no model \`${model}\`. Correct Trama's settings: it has ${models.map(({ id }) => id).join(", ")}.`,
    );
  if (known.includes(NEW_CHAT)) await commands.executeCommand(NEW_CHAT);
  const modelSelector = chosen && { vendor: chosen.vendor, id: chosen.id };
  await commands.executeCommand(OPEN_CHAT, { query: instruction, mode: "agent", modelSelector });
  return "The instruction was sent to the chat.";
}

/** Tries the editor's own chat, ends at the clipboard, and says which it was. */
export async function sendToChat(request: Request, connection: Connection): Promise<void> {
  try {
    const sent = await (env.uriScheme === "cursor" ? toCursor : toCopilot)(request);
    if (sent) return void window.showInformationMessage(sent);
    await env.clipboard.writeText(request.instruction);
    const message =
      "No chat is set up here, so the instruction is on the clipboard. Paste it into your agent.";
    await connection.call("launchNote", { id: request.job, message });
    if (!(await window.showWarningMessage(message, "Choose an agent")) || !(await chooseAgent(PLATFORMS)))
      return;
    await connection.call("jobStop", { id: request.job });
    void window.showInformationMessage("Start the job again, and that agent will take it.");
  } catch (error) {
    await connection.call("launchFailed", { id: request.job, message: (error as Error).message });
  }
}
