import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Input } from "../../protocol.ts";
import { useAction } from "../hooks.ts";
import { Badge, Notice, Prose } from "../parts.tsx";
import { useRoute } from "../route.ts";
import type { Job } from "./job-strip.tsx";
import { useConversation, type Message } from "./use-conversation.ts";

type Reply = Input<"conversationReply">["reply"];

const MESSAGES_SHOWN = 200;
const OUTPUT_SHOWN = 100_000;
const TOOL_SIGNS: Partial<Record<string, string>> = { completed: "✓", failed: "✗" };

const Folded = ({ title, text }: { title: string; text: string | undefined }) => (
  <details class="tool">
    <summary>{title}</summary>
    {text && <pre>{text}</pre>}
  </details>
);

function MessageView({ message, reply }: { message: Message; reply: ((reply: Reply) => void) | undefined }) {
  switch (message.kind) {
    case "instruction":
    case "thought":
      return <Folded title={message.kind === "thought" ? "Thinking" : "Instruction"} text={message.text} />;
    case "tool":
      return (
        <Folded
          title={`${TOOL_SIGNS[message.status ?? ""] ?? "…"} ${message.title ?? "A tool"}`}
          text={message.detail}
        />
      );
    case "permission": {
      const { id, title, detail, options, answer } = message;
      const isOpen = answer === undefined && reply;
      return (
        <div class={`card ${isOpen ? "working" : ""}`}>
          <h4>
            <Badge tone={isOpen ? "warning" : "plain"}>
              {isOpen ? "May it?" : (options.find((option) => option.id === answer)?.name ?? "Not answered")}
            </Badge>{" "}
            {title}
          </h4>
          {isOpen && detail && <pre>{detail}</pre>}
          <div class="actions">
            {isOpen &&
              options.map((option) => (
                <button key={option.id} onClick={() => reply({ kind: "answer", id, option: option.id })}>
                  {option.name}
                </button>
              ))}
          </div>
        </div>
      );
    }
    default:
      return (
        <div class={message.kind === "notice" ? "notice plain" : message.kind}>
          <Prose text={message.text} />
        </div>
      );
  }
}

export function Conversation({ job }: { job: Job }) {
  const { messages, state } = useConversation(job.id);
  const { run, error } = useAction();
  const [, go] = useRoute();
  const [text, setText] = useState("");
  const [shown, setShown] = useState(MESSAGES_SHOWN);
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [messages]);

  const isOutput = job.view === "output";
  const isOpen = !isOutput && state !== "closed" && (job.isActive || job.status === "done");
  const reply = (given: Reply, then?: () => void): void =>
    run("conversationReply", { job: job.id, reply: given }, then);
  const send = (): void => reply({ kind: "user", text }, () => setText((now) => now.replace(text, "")));
  const first = Math.max(0, messages.length - shown);
  return (
    <aside class="conversation" aria-label="Conversation">
      <header>
        <h4>{job.title}</h4>
        <button class="quiet" onClick={() => go({ job: undefined })}>
          Hide
        </button>
      </header>
      <div
        class="log"
        role="log"
        ref={log}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
          (isAtEnd.current = scrollHeight - scrollTop - clientHeight < 40)
        }
      >
        {first > 0 && (
          <button class="quiet" onClick={() => setShown(shown + MESSAGES_SHOWN)}>
            Show earlier
          </button>
        )}
        {messages
          .slice(first)
          .map((message, index) =>
            isOutput && message.kind === "text" ? (
              <pre key={index}>{message.text.slice(-OUTPUT_SHOWN)}</pre>
            ) : (
              <MessageView key={first + index} message={message} reply={isOpen ? reply : undefined} />
            ),
          )}
      </div>
      <Notice error={error} />
      {isOpen && (
        <footer>
          <textarea
            aria-label="Message"
            placeholder={state === "busy" ? "It is sent when this turn ends" : "Write to the agent"}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
              event.preventDefault();
              if (text.trim() !== "") send();
            }}
          />
          <div class="actions end">
            {state === "busy" && <button onClick={() => reply({ kind: "cancel" })}>Cancel this turn</button>}
            <button class="primary" disabled={text.trim() === ""} onClick={send}>
              Send
            </button>
          </div>
        </footer>
      )}
    </aside>
  );
}
