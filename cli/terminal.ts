import { fstatSync, writeSync } from "node:fs";
import { styleText } from "node:util";
import { NO_COLOURS, type Palette } from "../compiler/reports/text-report.ts";
import type { Progress } from "../workflow/progress.ts";
import { errorCode } from "../workflow/refusal.ts";
import { escapeControlCharacters } from "./escape-control-characters.ts";

// Touching `process.stdout` loads Node's stream and socket modules, which costs more than a cached answer.

export const STDOUT = 1;
export const STDERR = 2;
type Descriptor = typeof STDOUT | typeof STDERR;

const streamOf = (descriptor: Descriptor): NodeJS.WriteStream =>
  descriptor === STDOUT ? process.stdout : process.stderr;

const isTerminal = (descriptor: Descriptor): boolean =>
  fstatSync(descriptor).isCharacterDevice() && streamOf(descriptor).isTTY;

let lastWrite: Promise<unknown> | undefined;

/** Settles once everything printed so far has left the process. */
export const printed = (): Promise<unknown> => lastWrite ?? Promise.resolve();

/** Prints a text and a line end. */
export const print = (descriptor: Descriptor, text: string): void =>
  printPart(descriptor, text === "" || text.endsWith("\n") ? text : `${text}\n`);

/** The palette writes this in place of ESC. It is random, so no user's text can contain it. */
const STYLE_MARKER = `\0${Math.random().toString(36)}\0`;

/** Prints `text` with every control character escaped, except those of the palette's styles. */
export const printPart = (descriptor: Descriptor, text: string): void =>
  printUnescaped(
    descriptor,
    text
      .split(STYLE_MARKER)
      .map((segment) => escapeControlCharacters(segment))
      .join("\x1b"),
  );

/** For Trama's own control sequences, never for a user's text. A closed pipe is not an error. */
export function printUnescaped(descriptor: Descriptor, text: string): void {
  wipeProgress();
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    // The Windows console needs the stream's conversion to show anything but ASCII.
    if (!lastWrite && !isTerminal(descriptor))
      while (written < bytes.length) written += writeSync(descriptor, bytes, written);
  } catch (error) {
    if (errorCode(error) === "EPIPE" || errorCode(error) === "EOF" || errorCode(error) === "ECONNRESET")
      return;
    if (errorCode(error) !== "EAGAIN") throw error;
  }
  if (written === bytes.length) return;
  const stream = streamOf(descriptor);
  if (stream.listenerCount("error") === 0) stream.on("error", () => undefined);
  lastWrite = Promise.all([
    lastWrite,
    new Promise((resolve) => stream.write(bytes.subarray(written), resolve)),
  ]);
}

/** Styles a placeholder, so that an ESC in `text` is not marked. */
const createStyler = (style: keyof Palette) => (text: string) =>
  styleText(style, "%", { validateStream: false })
    .replaceAll("\x1b", STYLE_MARKER)
    .replace("%", () => text);

const ANSI_PALETTE: Palette = {
  red: createStyler("red"),
  yellow: createStyler("yellow"),
  cyan: createStyler("cyan"),
  bold: createStyler("bold"),
  dim: createStyler("dim"),
};

export function paletteFor(descriptor: Descriptor): Palette {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR ? FORCE_COLOR !== "0" : !NO_COLOR && TERM !== "dumb" && isTerminal(descriptor);
  return isWanted ? ANSI_PALETTE : NO_COLOURS;
}

const QUIET_MS = 400;
const REDRAW_MS = 100;

let isProgressShown = false;

/** A line on a terminal's standard error, for work that takes long enough to wonder about. Printing wipes it. */
export function createProgress(): Progress {
  let nextAt = Date.now() + QUIET_MS;
  return (task, done, total) => {
    if (Date.now() < nextAt) return;
    isProgressShown = isTerminal(STDERR);
    nextAt = isProgressShown ? Date.now() + REDRAW_MS : Infinity;
    if (isProgressShown)
      process.stderr.write(`\r${task}: ${done}${total === undefined ? "" : ` of ${total}`}\x1b[K`);
  };
}

export function wipeProgress(): void {
  if (isProgressShown) process.stderr.write("\r\x1b[K");
  isProgressShown = false;
}
