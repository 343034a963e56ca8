import { createInterface } from "node:readline";
import { isatty } from "node:tty";
import { append, followConversation, type Entry } from "../workflow/agents/conversation.ts";

type Permission = Extract<Entry, { kind: "permission" }>;

let isInputClosed = false;

/** Whether standard input is a terminal that has not been closed. */
export const hasKeyboard = (): boolean => isatty(0) && !isInputClosed;

/** Shows a job's conversation, and takes answers and messages as lines. Gives the function that ends it. */
export function converseInTerminal(job: string, show: (text: string) => void): () => void {
  let asked: Permission[] = [];
  const lines = hasKeyboard() ? createInterface(process.stdin) : undefined;
  const onInputClose = (): void => void (isInputClosed = true);

  const unfollow = followConversation(job, (entry) => {
    if (entry.kind === "text") show(entry.text);
    if (entry.kind === "notice") show(`${entry.text}\n`);
    if (entry.kind === "tool" && entry.title && entry.status !== "completed") show(`\n· ${entry.title}\n`);
    if (entry.kind === "answer") asked = asked.filter(({ id }) => id !== entry.id);
    if (entry.kind === "permission") {
      asked.push(entry);
      const options = entry.options.map(({ name }, index) => `${index + 1}: ${name}`).join("  ");
      show(`\nMay it: ${entry.title}\n${entry.detail}\n${options}\n`);
    }
    if (entry.kind === "state" && entry.state !== "busy")
      show(entry.state === "idle" && hasKeyboard() ? "\n> " : "\n");
  });
  lines
    ?.on("line", (line) => {
      const [first] = asked;
      const option = first?.options[Number(line) - 1];
      if (first && option) append(job, { kind: "answer", id: first.id, option: option.id });
      else if (first) show("Type the number of an option.\n");
      else if (line.trim() !== "") append(job, { kind: "user", text: line });
    })
    .on("close", onInputClose);
  return () => {
    unfollow();
    lines?.off("close", onInputClose).close();
  };
}
