export const PLATFORMS = ["claude", "codex", "cursor", "gemini", "copilot", "omp"] as const;
export type Platform = (typeof PLATFORMS)[number];

export const PLATFORM_NAMES: Readonly<Record<Platform, string>> = {
  claude: "Claude Code",
  codex: "Codex",
  cursor: "Cursor",
  gemini: "Gemini CLI",
  copilot: "Copilot",
  omp: "omp",
};

/** What `install` did for each assistant. The hook reads it too. */
export const INSTALLATIONS = ".trama/assistants.json";
