import type { UserSettings } from "../settings.ts";

export type Mode = "interactive" | "headless" | "acp";

type Known = Exclude<UserSettings["agent"], "" | "chat" | "custom">;

// No flag here widens what an agent may do: that is the user's choice, made in the agent or in `agentCommand`.
export const KNOWN_AGENTS: Readonly<Record<Known, Readonly<Record<Mode, string>>>> = {
  claude: {
    interactive: "claude {prompt} --model {model}",
    headless: "claude -p {prompt} --model {model}",
    acp: "claude-agent-acp",
  },
  codex: {
    interactive: "codex -m {model} {prompt}",
    headless: "codex exec -m {model} {prompt}",
    acp: "codex-acp",
  },
  gemini: {
    interactive: "gemini -m {model} -i {prompt}",
    headless: "gemini -m {model} -p {prompt}",
    acp: "gemini -m {model} --acp",
  },
  copilot: {
    interactive: "copilot --model {model} -i {prompt}",
    headless: "copilot --model {model} -p {prompt}",
    acp: "copilot --model {model} --acp",
  },
  omp: {
    interactive: "omp --model {model} {prompt}",
    headless: "omp --model {model} -p {prompt}",
    acp: "omp acp",
  },
};

/** The program and its arguments, with `{prompt}` and `{model}` still in them. */
export const templateOf = ({ agent, agentCommand }: UserSettings, mode: Mode): readonly string[] =>
  agent === "" || agent === "chat" || agent === "custom"
    ? agentCommand
    : KNOWN_AGENTS[agent][mode].split(" ");

export const namesModel = (template: readonly string[]): boolean =>
  template.some((word) => word.includes("{model}"));

/** With no model, the argument that would name it goes, and so does the flag before a bare `{model}`. */
export function argumentsOf(
  [, ...words]: readonly string[],
  mode: Mode,
  prompt: string,
  model: string,
): string[] {
  const isForModel = (word: string, at: number): boolean =>
    word.includes("{model}") || (word.startsWith("-") && words[at + 1] === "{model}");
  const kept = model === "" ? words.filter((word, at) => !isForModel(word, at)) : words;
  const needsPrompt = mode !== "acp" && !kept.some((word) => word.includes("{prompt}"));
  return [...kept, ...(needsPrompt ? ["{prompt}"] : [])].map((word) =>
    word.replace(/\{(?:prompt|model)\}/g, (name) => (name === "{prompt}" ? prompt : model)),
  );
}
