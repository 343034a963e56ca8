import { holdPresence, isAnyPresent } from "../store/presence.ts";

/** Long enough for a panel to reload. */
const RECONNECT_TIMEOUT_MS = 15_000;

/** Says that the developer can be asked here, until the returned function is called or this process ends. */
export const attend = (root: string): (() => void) => holdPresence(root, "attendants");

/** Returns a function to poll: whether there is an attendant, or one that it saw earlier may still reconnect. */
export function createAttendanceCheck(root: string, wasAttended = false): () => boolean {
  let lastSeenMs = wasAttended ? performance.now() : -Infinity;
  return () => {
    if (isAnyPresent(root, "attendants")) lastSeenMs = performance.now();
    return performance.now() - lastSeenMs < RECONNECT_TIMEOUT_MS;
  };
}
