import { eastAsianWidth } from "get-east-asian-width";
import { traceOf, type Problem } from "./problem.ts";
import { traceHeading, traceLines } from "./trace-lines.ts";

type Paint = (text: string) => string;

export interface Palette {
  readonly red: Paint;
  readonly yellow: Paint;
  readonly cyan: Paint;
  readonly bold: Paint;
  readonly dim: Paint;
}

export const NO_COLOURS: Palette = { red: String, yellow: String, cyan: String, bold: String, dim: String };

/** What a terminal would execute: control characters other than tab and line ends, and bidirectional overrides. */
export const CONTROL_CHARACTER = /[^\P{Cc}\r\n\t]|\r(?!\n)|[\u202a-\u202e\u2066-\u2069]/gu;

/** Replaces each control character with one visible character, so that columns stay aligned. */
export const printable = (text: string): string => text.replace(CONTROL_CHARACTER, "\ufffd");

function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    const point = character.codePointAt(0)!;
    width += point < 0x300 ? 1 : /[\p{Mn}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(point);
  }
  return width;
}

/** One problem: what, where, and what to do next. `path` is how the reader's terminal would open its file. */
export function describeProblem(problem: Problem, path: string, paint: Palette): string {
  const { severity, code, message, hint, line, column, excerpt } = problem;
  const colour = severity === "error" ? paint.red : paint.yellow;
  const lines = [
    `${paint.bold(colour(`${severity}[${code}]`))}${paint.bold(`: ${message}`)}`,
    `  ${path}${excerpt ? `:${line}:${column}` : ""}`,
  ];
  if (excerpt) {
    const text = printable(excerpt.text.replaceAll("\t", " "));
    const gap = " ".repeat(widthOf(text.slice(0, excerpt.start)));
    const carets = "^".repeat(Math.max(1, widthOf(text.slice(excerpt.start, excerpt.end))));
    lines.push(
      `  ${paint.dim(`${line} |`)} ${text}`,
      `  ${paint.dim(`${" ".repeat(String(line).length)} |`)} ${gap}${colour(carets)}`,
    );
  }
  const trace = traceOf(problem);
  if (trace)
    lines.push(`  ${paint.cyan(traceHeading(trace))}`, ...traceLines(trace).map((each) => `    ${each}`));
  lines.push(`  ${paint.cyan("hint:")} ${hint}`);
  return lines.join("\n");
}
