import type { Model } from "../model.ts";

// Heuristics that tell a malformed Machine line from a line that belongs to other output in the same log.

export type LogEntry = Readonly<Record<string, unknown>>;

/** Both also match JSON inside a JSON string, logfmt, and the output of `console.log` or Python's `repr`. */
const MACHINE_FIELD = /machine\w{0,8}[\\"' ]{0,8}[:=][\\"' ]{0,8}([a-z][a-z0-9-]*)/gi;
const EVENT_OR_STATE_FIELD = /(?:event|state)\w{0,8}[\\"' ]{0,8}[:=][\\"' ]{0,8}([\w.-]*)/gi;

/** Whether `text` has, in any syntax, an Event of `model`, or one of its Machines with an event or state field. */
export function hasMachineFields(text: string, model: Model): boolean {
  // Most lines have neither word, and `search` allocates nothing.
  if (text.search(EVENT_OR_STATE_FIELD) === -1) return false;
  const listValues = (field: RegExp): string[] => Array.from(text.matchAll(field), ([, value]) => value!);
  return (
    listValues(MACHINE_FIELD).some((id) => model.machines.has(id)) ||
    (/state/i.test(text) && listValues(EVENT_OR_STATE_FIELD).some((ref) => model.events.has(ref)))
  );
}

/** Whether `text`, which is not valid JSON, has a `machine` key or is an object that was truncated before that key. */
export const isMachineLineFragment = (text: string): boolean =>
  /"machine"\s*:/.test(text) || (/^\{\s*"/.test(text) && !text.trimEnd().endsWith("}"));

/** Without either key, `machine` is usually a host name. */
export const hasEventOrStateKey = (entry: LogEntry): boolean =>
  Object.keys(entry).some((key) => /^(?:event|state)$/i.test(key));

const EVENT_KEY_ALIAS = /^\s*(?:event(?:[-_. ]?(?:name|type))?|evt|type|trigger|action)\s*$/i;
const MAX_KEY_DEPTH = 2;

/** For a line without `event`: the path of another key that appears to hold the Event. */
export function findMisnamedEventKey(
  entry: LogEntry,
  isEvent: (value: string) => boolean,
  depth = 1,
): string | undefined {
  for (const key in entry) {
    if (key === "machine" || key === "state" || key === "instance") continue;
    const value = entry[key];
    if (value === null) continue;
    if ((depth === 1 && EVENT_KEY_ALIAS.test(key)) || (typeof value === "string" && isEvent(value)))
      return key;
    if (typeof value !== "object" || depth === MAX_KEY_DEPTH) continue;
    const nestedKey = findMisnamedEventKey(value as LogEntry, isEvent, depth + 1);
    if (nestedKey !== undefined) return `${key}.${nestedKey}`;
  }
  return undefined;
}
