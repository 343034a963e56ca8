import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod/mini";
import { code } from "../compiler/wording.ts";
import { modelName } from "./input-fields.ts";
import { describeIssue } from "./parse-input.ts";
import { refuse } from "./refusal.ts";
import { bytesAt } from "./store/journal.ts";
import { decode } from "./store/read-content.ts";
import type { Snapshot } from "./store/snapshot.ts";

export const PROJECT_SETTINGS = ".trama/settings.json";
export const DEFAULT_SKILLS_FOLDER = ".agents/skills";

export const projectSchema = () =>
  z.object({
    skillsDir: z._default(z.string(), DEFAULT_SKILLS_FOLDER),
    language: z._default(z.string().check(z.maxLength(100)), ""),
    autoScan: z._default(z.boolean(), true),
    submitWhileRunning: z._default(z.enum(["disabled", "enabled"]), "disabled"),
  });

// These come from the user's own folder only, so that a cloned repository cannot choose them.
export const userSchema = () =>
  z.object({
    agent: z._default(z.enum(["", "chat", "claude", "codex", "gemini", "copilot", "omp", "custom"]), ""),
    agentCommand: z._default(z.array(z.string()), []),
    agentView: z._default(z.enum(["auto", "terminal", "conversation"]), "auto"),
    terminalLocation: z._default(z.enum(["panel", "editor"]), "panel"),
    autoExit: z._default(z.boolean(), true),
    analysis: z._default(modelName(), ""),
    scan: z._default(modelName(), ""),
    execution: z._default(modelName(), ""),
    maxParallelAgents: z._default(z.int().check(z.minimum(1)), 20),
    parallelExecution: z._default(z.boolean(), true),
    advisorScanner: z._default(z.boolean(), true),
    driftAutoPilot: z._default(z.enum(["disabled", "enabled", "yolo"]), "disabled"),
  });

export type ProjectSettings = z.output<ReturnType<typeof projectSchema>>;
export type UserSettings = z.output<ReturnType<typeof userSchema>>;

export function userSettingsFile(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  const byPlatform: Partial<Record<string, string>> = {
    win32: APPDATA,
    darwin: join(homedir(), "Library/Application Support"),
  };
  return join(
    [XDG_CONFIG_HOME, byPlatform[process.platform]].find(Boolean) ?? join(homedir(), ".config"),
    "trama",
    "settings.json",
  );
}

/** All that a settings file holds, known or not. */
export function parseSettings(file: string, content: unknown): Record<string, unknown> {
  try {
    if (content !== undefined && typeof content !== "string") throw new Error("It is not UTF-8 text");
    const parsed = z.record(z.string(), z.unknown()).safeParse(content?.trim() ? JSON.parse(content) : {});
    if (parsed.success) return parsed.data;
    throw new Error("It is not an object");
  } catch (error) {
    return refuse(
      "invalid-settings",
      `${code(file)} is not valid JSON: ${(error as Error).message}.`,
      "Correct it, or delete it to get the defaults.",
    );
  }
}

/** What an editor's own settings or a command's options say, as JSON. It wins over the files, and agents inherit it. */
export const OVERRIDES = "TRAMA_SETTINGS";

const overrides = (): Record<string, unknown> => parseSettings(OVERRIDES, process.env[OVERRIDES]);

export function overrideSettings(settings: object): void {
  process.env[OVERRIDES] = JSON.stringify({ ...overrides(), ...settings });
}

export function checkSettings<Schema extends z.ZodMiniType>(
  schema: Schema,
  file: string,
  content: unknown,
  overriding = {},
): z.output<Schema> {
  const parsed = schema.safeParse({ ...parseSettings(file, content), ...overriding }, { reportInput: true });
  if (parsed.success) return parsed.data;
  const isOverridden = Object.hasOwn(overriding, parsed.error.issues[0]?.path[0] ?? "");
  const where = isOverridden ? "the editor's settings or the command's options" : code(file);
  return refuse("invalid-settings", `In ${where}: ${describeIssue(parsed.error)}`);
}

/** @internal */
export const readProjectSettings = (files: Snapshot): ProjectSettings =>
  checkSettings(projectSchema(), PROJECT_SETTINGS, files.read(PROJECT_SETTINGS), overrides());

export function readSettingsFile<Schema extends z.ZodMiniType>(
  schema: Schema,
  file: string,
  overriding = {},
): z.output<Schema> {
  const bytes = bytesAt(file);
  return checkSettings(schema, file, bytes && decode(bytes), overriding);
}

export const readUserSettings = (): UserSettings =>
  readSettingsFile(userSchema(), userSettingsFile(), overrides());

/**
 * The keys in either file that mean nothing there.
 * @internal
 */
export function ignoredSettings(files: Snapshot): { file: string; name: string }[] {
  const strangers = (file: string, all: object, { shape }: { shape: object }) =>
    Object.keys(all)
      .filter((name) => !(name in shape))
      .map((name) => ({ file, name }));
  return [
    ...strangers(
      PROJECT_SETTINGS,
      parseSettings(PROJECT_SETTINGS, files.read(PROJECT_SETTINGS)),
      projectSchema(),
    ),
    ...strangers(userSettingsFile(), readSettingsFile(z.looseObject({}), userSettingsFile()), userSchema()),
  ];
}
