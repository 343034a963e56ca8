import type { Platform } from "../assistants/platforms.ts";

/** What any assistant's hook input comes to. The prompt's text is never kept. */
export interface HookCall {
  /** Cursor and Copilot also run Claude's hooks, so the input decides whose format the answer has. */
  readonly host: Platform;
  readonly moment: "prompt" | "before tool" | "other";
  readonly session: string;
  readonly cwd: string | undefined;
  readonly tool: string;
  /** The shell command or the patch. */
  readonly command: string;
  readonly paths: readonly string[];
}

export const isEditingTool = (tool: string): boolean =>
  /write|edit|replace|create|delete|patch|move/i.test(tool);

type Fields = Partial<Record<string, unknown>>;

const textIn = (...values: unknown[]): string | undefined =>
  values.find((value) => typeof value === "string");

function argumentsOf(given: unknown): Fields {
  if (typeof given !== "string") return typeof given === "object" ? { ...given } : {};
  try {
    return { ...(JSON.parse(given) as object) };
  } catch {
    return { command: given };
  }
}

export function readHookCall(json: string, platform: Platform): HookCall {
  const input = JSON.parse(json.replace(/^\ufeff/, "")) as Fields;
  const tool = textIn(input.tool_name, input.toolName) ?? "";
  const event = textIn(input.hook_event_name) ?? "";
  const isAfter =
    /^(?:post|after)/i.test(event) ||
    ["tool_response", "tool_output", "toolResult"].some((key) => key in input);
  const isPrompt = event === "" ? "prompt" in input : /prompt|^BeforeAgent$/i.test(event);
  const given = argumentsOf(input.tool_input ?? input.toolArgs ?? input.input);
  const command = [given.command ?? given.cmd ?? given.input ?? given.patch].flat();
  return {
    host:
      platform === "omp"
        ? platform
        : "conversation_id" in input
          ? "cursor"
          : "toolName" in input
            ? "copilot"
            : platform,
    moment: tool === "" ? (isPrompt ? "prompt" : "other") : isAfter ? "other" : "before tool",
    session: textIn(input.session_id, input.conversation_id, input.sessionId) ?? "",
    cwd: textIn(input.cwd, (input.workspace_roots as unknown[] | undefined)?.[0]),
    tool,
    // A list is a program and its arguments, such as `bash -lc <command>`.
    command: (/^-\w*c$/.test(String(command[1])) ? command.slice(2) : command)
      .filter((word) => typeof word === "string")
      .join(" "),
    paths: Object.entries(given).flatMap(([key, value]) =>
      /path$|file$/i.test(key) && typeof value === "string" ? value : [],
    ),
  };
}

export function denial(host: Platform, reason: string): object {
  if (host === "cursor") return { permission: "deny", user_message: reason, agent_message: reason };
  if (host === "gemini") return { decision: "deny", reason };
  if (host === "omp") return { block: true, reason };
  const decision = { permissionDecision: "deny", permissionDecisionReason: reason };
  return host === "copilot" ? decision : { hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } };
}
