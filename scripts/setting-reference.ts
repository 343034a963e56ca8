import * as z from "zod/mini";
import { projectSchema, userSchema, type ProjectSettings, type UserSettings } from "../workflow/settings.ts";

const MEANINGS: Readonly<Record<keyof ProjectSettings | keyof UserSettings, string>> = {
  agent: "The agent that Trama launches. Left empty, it is `chat` (Copilot Chat or Cursor) in an editor.",
  agentCommand:
    'For the agent `custom`: its program and arguments, as in `["my-agent", "--model={model}", "{prompt}"]`. With no model, the argument that names one is left out.',
  agentView:
    "Where the agent is seen: in a `terminal`, or as a `conversation` over ACP. With `auto`, a panel holds a conversation with omp, gemini and copilot.",
  terminalLocation: "Where an editor opens the agent's terminal.",
  autoExit: "End the agent, and close its terminal, when its job is done.",
  analysis: "The model for design, import and Drifts. Left empty, the agent chooses.",
  scan: "The model for scans, and for a Run's reviewer.",
  execution: "The model for Tasks, unless their design has its own.",
  maxParallelAgents: "The most sub-agents at a time, and the size of a batch.",
  parallelExecution: "Tasks that do not overlap go to sub-agents.",
  advisorScanner: "A reviewer checks each Task. Otherwise the Tasks' scope is scanned before and after.",
  driftAutoPilot:
    "Take the recommended fix of a new Drift without asking: `enabled` unless it is critical, `yolo` always.",
  skillsDir: "Where skills are installed, inside the project.",
  language: "The language of the prose that agents write. Code, names, titles and IDs stay English.",
  autoScan: "After approving a Proposal that brings no Tasks, scan its scope.",
  submitWhileRunning: "Allow a second Run, Clear, Resolve and Delete during a Run.",
};

export interface Setting {
  readonly name: string;
  readonly whose: "yours" | "project";
  readonly meaning: string;
  readonly schema: z.core.JSONSchema.JSONSchema;
}

const settingsOf = (schema: z.ZodMiniType, whose: Setting["whose"]): Setting[] =>
  Object.entries(z.toJSONSchema(schema).properties ?? {}).map(([name, property]) => ({
    name,
    whose,
    meaning: MEANINGS[name as keyof typeof MEANINGS],
    schema: property as Setting["schema"],
  }));

/** For the manual and for the extension's manifest. */
export const SETTINGS = [...settingsOf(userSchema(), "yours"), ...settingsOf(projectSchema(), "project")];
