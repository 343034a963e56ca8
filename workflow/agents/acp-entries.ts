import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Entry } from "./conversation.ts";

const LONGEST_DETAIL = 4000;

/** What a tool is given, or else what it changes or found. */
export function detailOf({ content, rawInput }: ToolCallUpdate): string {
  const parts = (content ?? []).map((part) => {
    if (part.type === "diff") return `${part.path}\n${part.newText}`;
    return part.type === "content" && part.content.type === "text" ? part.content.text : "";
  });
  const input = rawInput === undefined || rawInput === null ? "" : JSON.stringify(rawInput, null, 2);
  return [input, ...parts].filter(Boolean).join("\n\n");
}

/** Nothing for an update that a conversation does not show. */
export function entryOf(update: SessionUpdate): Entry | undefined {
  switch (update.sessionUpdate) {
    case "agent_message_chunk":
    case "agent_thought_chunk": {
      const kind = update.sessionUpdate === "agent_message_chunk" ? "text" : "thought";
      return update.content.type === "text" ? { kind, text: update.content.text } : undefined;
    }
    case "tool_call":
    case "tool_call_update":
      return {
        kind: "tool",
        id: update.toolCallId,
        title: update.title ?? undefined,
        status: update.status ?? undefined,
        detail: detailOf(update).slice(0, LONGEST_DETAIL) || undefined,
      };
    case "plan": {
      const steps = update.entries.map(
        ({ content, status }) => `${status === "completed" ? "✓" : "·"} ${content}`,
      );
      return { kind: "tool", id: "plan", title: "Plan", status: "completed", detail: steps.join("\n") };
    }
    default:
      return undefined;
  }
}
