import { code, codeList } from "../../compiler/wording.ts";
import { refuse } from "../refusal.ts";
import { userSettingsFile, type UserSettings } from "../settings.ts";
import { KNOWN_AGENTS, templateOf, type Mode } from "./agent-commands.ts";
import { lookUp } from "./look-up.ts";

const ADAPTERS: Readonly<Record<string, string>> = {
  "claude-agent-acp": "@agentclientprotocol/claude-agent-acp",
  "codex-acp": "@agentclientprotocol/codex-acp",
};

const whereToSet = (): string => `in the editor's settings or in ${userSettingsFile()}`;

function refuseNoAgent(root: string, { agent }: UserSettings): never {
  const installed = Object.keys(KNOWN_AGENTS).filter((name) => lookUp(root, name));
  const choices = installed.length > 0 ? installed : Object.keys(KNOWN_AGENTS);
  return refuse(
    "no-agent",
    agent === "chat" ? "The agent `chat` works only in an editor." : "No agent is chosen yet.",
    `Set \`agent\` to ${codeList(choices, "or")} ${whereToSet()}, as in ${code(`{"agent": "${choices[0]!}"}`)}.`,
  );
}

/** The file to run for the agent that the user chose. */
export function findProgram(root: string, settings: UserSettings, mode: Mode): string {
  if (settings.agent === "" || settings.agent === "chat") refuseNoAgent(root, settings);
  const [name] = templateOf(settings, mode);
  if (!name)
    refuse(
      "no-agent",
      "The agent is `custom`, and `agentCommand` is empty.",
      `Set it ${whereToSet()}, as in \`["my-agent", "{prompt}"]\`.`,
    );
  const install = Object.hasOwn(ADAPTERS, name)
    ? `Install it with \`npm install --global ${ADAPTERS[name]!}\`, or set \`agentView\` to \`terminal\``
    : "Install it, or set `agent` to another";
  return (
    lookUp(root, name) ??
    refuse(
      "missing-agent",
      `The agent's program ${code(name)} was not found.`,
      `${install} ${whereToSet()}. A program inside the project is run only when \`agentCommand\` gives its whole path.`,
    )
  );
}
