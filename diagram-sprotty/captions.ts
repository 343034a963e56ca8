import { eastAsianWidth } from "get-east-asian-width";
import type { Change, Diagram, DiagramEdge, DiagramNode, EventChange, Marks } from "./diagram.ts";

// Text is sized here and not by a browser, so that the panel and the exported file get the same layout.
// The widths are those of a wide font, which leaves any other some room.

export interface Line {
  readonly text: string;
  readonly style: "name" | "detail" | "event" | "prose" | "note";
}

export interface Caption {
  readonly lines: readonly Line[];
  readonly width: number;
  readonly height: number;
}

export const FONT_SIZES: Record<Line["style"], number> = {
  name: 13,
  detail: 11,
  event: 11,
  prose: 10.5,
  note: 10.5,
};
export const heightOf = ({ style }: Line): number => (style === "name" ? 18 : 14);

const LONGEST_NAME = 36;
const LONGEST_EVENT = 44;
const PROSE_WIDTH = 30;
const MOST_EVENTS = 4;
const MOST_CASES = 3;

const emsOf = (letter: string): number =>
  /[ijlI.,:;'|!ft r]/.test(letter)
    ? 0.38
    : /[mwMW@%…]/.test(letter)
      ? 1
      : /[a-z0-9]/.test(letter)
        ? 0.64
        : 0.78;

const ASCII_EMS = Array.from({ length: 128 }, (_, code) => emsOf(String.fromCharCode(code)));

function widthOf({ text, style }: Line): number {
  let ems = 0;
  for (const letter of text) {
    const code = letter.codePointAt(0)!;
    if (code >= ASCII_EMS.length && eastAsianWidth(code) === 2) ems += 1.25;
    else ems += style === "event" ? 0.61 : (ASCII_EMS[code] ?? emsOf(letter));
  }
  return Math.ceil(ems * FONT_SIZES[style] * (style === "name" ? 1.1 : 1));
}

function shortened(text: string, longest: number): string {
  const start = text.slice(0, 2 * longest + 2).replace(/\p{Cc}|[\ufffe\uffff]/gu, " ");
  if (start.length <= longest) return start;
  const letters = Array.from(start);
  return letters.length > longest
    ? `${letters
        .slice(0, longest - 1)
        .join("")
        .trimEnd()}…`
    : start;
}

/** The beginning of the prose, on two lines at most. */
function gistOf(prose: string): string[] {
  const text = shortened(prose.replaceAll("`", "").replace(/\.$/, ""), 2 * PROSE_WIDTH);
  if (text.length <= PROSE_WIDTH) return text === "" ? [] : [text];
  const space = text.lastIndexOf(" ", PROSE_WIDTH);
  const first = space > 0 ? text.slice(0, space) : Array.from(text).slice(0, PROSE_WIDTH).join("");
  return [first, shortened(text.slice(first.length).trim(), PROSE_WIDTH)].filter(Boolean);
}

function casesOf(prose: string): string[] {
  const cases = prose.split("\n");
  const more = cases.length > MOST_CASES ? [`or ${cases.length - MOST_CASES} more`] : [];
  return [
    ...cases.slice(0, MOST_CASES).flatMap((text, index) => gistOf(index > 0 ? `or ${text}` : text)),
    ...more,
  ];
}

const CHANGE_NOTES: Record<Change, string> = { added: "+ new", changed: "~ changed", removed: "− removed" };

/** In words, so that colour is never the only signal. */
function notesOf(change: Change | null, { warnings, drifts }: Marks): Line[] {
  const counted = (amount: number, sign: string, noun: string): string =>
    amount === 0 ? "" : `${sign} ${amount > 1 ? `${amount} ${noun}s` : noun}`;
  const text = [
    change && CHANGE_NOTES[change],
    counted(warnings, "▲", "warning"),
    counted(drifts, "≠", "Drift"),
  ]
    .filter(Boolean)
    .join(" · ");
  return text === "" ? [] : [{ text, style: "note" }];
}

const captionOf = (lines: readonly Line[]): Caption => ({
  lines,
  width: Math.max(0, ...lines.map(widthOf)),
  height: lines.reduce((sum, line) => sum + heightOf(line), 0),
});

export function nodeCaption({ kind, label, detail, change, marks, isFolded }: DiagramNode): Caption {
  if (kind === "start") return captionOf([]);
  const details: Line[] = detail === "" ? [] : [{ text: shortened(detail, LONGEST_NAME), style: "detail" }];
  return captionOf([
    { text: `${isFolded ? "▸ " : ""}${shortened(label, LONGEST_NAME)}`, style: "name" },
    ...details,
    ...notesOf(change, marks),
  ]);
}

const EVENT_PREFIXES: Record<Change, string> = { added: "+ ", changed: "", removed: "− " };

/** Prefixes `name` with a sign if the arrow gains or loses the Event. */
export const formatEventName = (name: string, eventChange: EventChange | undefined): string =>
  eventChange ? EVENT_PREFIXES[eventChange.change] + name : name;

export function edgeCaption(
  { events, eventChanges, prose, change, marks, source }: DiagramEdge,
  { level }: Diagram,
): Caption {
  const changesByEvent = new Map(eventChanges.map((eventChange) => [eventChange.event, eventChange]));
  // The changed Events come first, so that they are not among those that are only counted.
  const ordered = [...new Set([...changesByEvent.keys(), ...events])];
  const shown = ordered.length > MOST_EVENTS ? ordered.slice(0, MOST_EVENTS - 1) : ordered;
  const createEventLines = (event: string): Line[] => {
    // Where the arrow starts at an Event's owner, that need not be said again.
    const name =
      level !== "machine" && event.startsWith(`${source}.`) ? event.slice(source.length + 1) : event;
    const eventChange = changesByEvent.get(event);
    const line: Line = { text: shortened(formatEventName(name, eventChange), LONGEST_EVENT), style: "event" };
    if (eventChange?.change !== "changed") return [line];
    const detail = eventChange.oldName === null ? "reworded" : `was ${eventChange.oldName}`;
    return [line, { text: shortened(detail, LONGEST_EVENT), style: "detail" }];
  };
  return captionOf([
    ...shown.flatMap(createEventLines),
    ...(shown === ordered ? casesOf(prose) : [`and ${events.length - shown.length} more`]).map(
      (text): Line => ({ text, style: "prose" }),
    ),
    ...notesOf(change, marks),
  ]);
}
