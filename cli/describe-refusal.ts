import type { Problem } from "../compiler/reports/problem.ts";
import { describeProblem, type Palette } from "../compiler/reports/text-report.ts";
import { lines, paragraphs } from "./markdown.ts";

export interface Reason {
  readonly code: string;
  readonly message: string;
  readonly hint?: string | undefined;
  /** The problems that led to it. */
  readonly errors?: readonly Problem[];
}

export function describeRefusal(
  { code, message, hint, errors = [] }: Reason,
  paint: Palette,
  link: (path: string) => string = String,
  severity: "error" | "warning" = "error",
): string {
  const more = errors.filter((error) => !message.endsWith(error.message));
  return paragraphs(
    more.map((error) => describeProblem(error, link(error.path), paint)).join("\n\n"),
    lines(
      paint.bold(`${paint[severity === "error" ? "red" : "yellow"](`${severity}[${code}]`)}: ${message}`),
      hint && `  ${paint.cyan("hint:")} ${hint}`,
    ),
  );
}
