import { createAttendanceCheck } from "../questions/attendance.ts";
import { append, followConversation, type Entry } from "./conversation.ts";

const POLL_INTERVAL_MS = 200;

export interface UnattendedAnswers {
  /** Whether nobody can reply, so that the conversation has to end with the agent's turn. */
  isUnattended(): boolean;
  close(): void;
}

/** Refuses each permission request of a job's conversation while there is neither a keyboard nor an attendant. */
export function answerWhileUnattended(
  job: string,
  root: string,
  hasKeyboard: () => boolean,
): UnattendedAnswers {
  const isAttended = createAttendanceCheck(root);
  const requests = new Map<string, Extract<Entry, { kind: "permission" }>>();
  let isUnattended = false;

  function poll(): void {
    isUnattended = !isAttended() && !hasKeyboard();
    if (!isUnattended) return;
    for (const { id, options } of requests.values()) {
      append(job, { kind: "notice", text: "Nobody is here to allow it, so it is refused." });
      append(job, { kind: "answer", id, option: options.find(({ allows }) => !allows)?.id ?? null });
    }
    requests.clear();
  }

  const unfollow = followConversation(job, (entry) => {
    if (entry.kind === "permission") requests.set(entry.id, entry);
    if (entry.kind === "answer") requests.delete(entry.id);
  });
  const timer = setInterval(poll, POLL_INTERVAL_MS);
  poll();
  return {
    isUnattended: () => isUnattended,
    close() {
      clearInterval(timer);
      unfollow();
    },
  };
}
