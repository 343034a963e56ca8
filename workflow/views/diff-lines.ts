import { splitReference } from "../../compiler/references.ts";
import type { changeViews } from "./behaviour.ts";

type Change = ReturnType<typeof changeViews>[number];

/** The element's first line as it would be in its file, then the rest. */
function linesOf({ kind, ref }: Change, text: string, name = ref): string[] {
  const { id, state, event } = splitReference(name);
  const [first = "", ...rest] = text.split("\n");
  if (kind === "transition") return text.split("\n").map((line) => `${state!}: ${event!} ${line}`);
  const head = {
    state: `State ${state ?? ""}`,
    event: `Event ${event ?? ""}`,
    section: `Requirement ${name}`,
  }[kind as string];
  if (head !== undefined) {
    const isMarker = kind === "state" && /^\((?:initial|final)\)$/.test(first);
    return [
      isMarker ? `${head} ${first}` : head,
      ...(isMarker ? rest : [first, ...rest]).filter(Boolean).map((line) => `  ${line}`),
    ];
  }
  return [
    `${kind.replace(/^./, (letter) => letter.toUpperCase())} ${kind === "system" ? "" : `${id ?? name}: `}${first}`,
    ...rest.filter(Boolean).map((line) => `  ${line}`),
  ];
}

/** A change as the lines of a diff, each beginning with `+`, `-` or a space. */
export function diffLines(change: Change): string[] {
  const before = change.before === null ? [] : linesOf(change, change.before, change.from);
  const after = change.after === null ? [] : linesOf(change, change.after);
  const [old, now] = [new Set(before), new Set(after)];
  const kept = after.filter((line, index) => old.has(line) && index === 0 && change.kind !== "transition");
  const removed = before.filter((line) => !now.has(line)).map((line) => `- ${line}`);
  const added = after
    .filter((line) => !old.has(line))
    .map((line, index) => `+ ${line}${index === 0 && change.from ? " (renamed)" : ""}`);
  return [...kept.map((line) => `  ${line}`), ...removed, ...added];
}
