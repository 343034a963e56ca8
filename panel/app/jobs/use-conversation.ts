import { useEffect, useState } from "preact/hooks";
import type { Result } from "../../protocol.ts";
import { call } from "../transport.ts";

type Entry = Result<"conversation">["entries"][number];

export type Message =
  | Extract<Entry, { kind: "user" | "instruction" | "text" | "thought" | "notice" | "tool" }>
  | (Extract<Entry, { kind: "permission" }> & { readonly answer?: string | null });

export interface Conversation {
  readonly messages: readonly Message[];
  readonly state: Extract<Entry, { kind: "state" }>["state"];
}

const POLL_MS = 120;

/** Streamed pieces are joined, and an update goes to what it is about. */
function withEntries(conversation: Conversation, entries: readonly Entry[]): Conversation {
  const messages = [...conversation.messages];
  let { state } = conversation;
  const indexOf = (kind: string, id: string): number =>
    messages.findLastIndex((message) => message.kind === kind && "id" in message && message.id === id);
  for (const entry of entries) {
    const last = messages.at(-1);
    if (entry.kind === "state") ({ state } = entry);
    else if (entry.kind === "answer") {
      const at = indexOf("permission", entry.id);
      // Of two panels that answer, the first counts.
      if (at >= 0) messages[at] = { answer: entry.option, ...messages[at]! } as Message;
    } else if (entry.kind === "tool" && indexOf("tool", entry.id) >= 0) {
      const at = indexOf("tool", entry.id);
      messages[at] = { ...messages[at], ...entry };
    } else if ((entry.kind === "text" || entry.kind === "thought") && last?.kind === entry.kind)
      messages[messages.length - 1] = { kind: entry.kind, text: last.text + entry.text };
    else if (entry.kind !== "cancel") messages.push(entry);
  }
  return { messages, state };
}

export function useConversation(job: string): Conversation {
  const [conversation, setConversation] = useState<Conversation>({ messages: [], state: "busy" });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    const poll = async (from: number): Promise<void> => {
      const { result } = await call("conversation", { job, from });
      if (!isWanted) return;
      if (result?.entries.length) setConversation((old) => withEntries(old, result.entries));
      timer = setTimeout(() => void poll(result?.next ?? from), result ? POLL_MS : 20 * POLL_MS);
    };
    void poll(0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [job]);
  return conversation;
}
