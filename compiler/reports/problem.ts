import type { Diagnostic, Severity } from "../diagnostic.ts";
import { isSourcePath, roleOf, shortPath } from "../role.ts";
import { traceSentence } from "./trace-lines.ts";

/** A diagnostic as users' programs see it. Lines and columns count from 1; `endColumn` is just past the end. */
export interface Problem {
  readonly code: string;
  /** The same as `code`. */
  readonly kind: string;
  readonly severity: Severity;
  readonly message: string;
  readonly hint: string;
  /** The reference of the element that it is about. */
  readonly subject: string | null;
  /** The Machine in whose file it is. */
  readonly machine: string | null;
  /** Relative to `model/`, or starting with `requirements/`. */
  readonly file: string;
  /** Relative to the project. */
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** Text that probably belongs there instead. */
  readonly suggestion: string | null;
  readonly excerpt: Excerpt | null;
  /** Only from `verify`. */
  readonly trace?: Diagnostic["trace"];
}

/** The source line, or the part of a long one around the problem, with the offsets of the problem in it. */
export interface Excerpt {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The Events that lead to it. A finding that no search made has an empty trace too. */
export const traceOf = ({ code, trace }: Problem): Problem["trace"] =>
  trace?.length || code === "stuck" || code === "violated" ? trace : undefined;

/** All of a problem in one paragraph, for a service that shows no more. */
export function fullMessage(problem: Problem): string {
  const trace = traceOf(problem);
  return [problem.message, trace && traceSentence(trace), problem.hint].filter(Boolean).join(" ");
}

const EXCERPT_WIDTH = 110;
const EXCERPT_LEAD = 40;

/** `textOf` gives the text of a file below `.trama/`, where it has one, and `placeOf` its path in the project. */
export function toProblems(
  diagnostics: readonly Diagnostic[],
  textOf: (path: string) => string | undefined,
  placeOf = (path: string): string => `.trama/${path}`,
): Problem[] {
  let file: { path: string; machine: string | null; lines?: string[] } | undefined;
  return diagnostics.map(({ code, severity, message, hint, subject, suggestion, path, range, trace }) => {
    if (file?.path !== path) {
      const role = roleOf(path);
      file = { path, machine: isSourcePath(path) && role.kind === "machine" ? role.id : null };
    }
    const { line, column, endLine, endColumn } = range;
    const isWholeFile = endLine === 1 && endColumn === 1;
    const source = isWholeFile ? undefined : (file.lines ??= textOf(path)?.split(/\r\n?|\n/) ?? [])[line - 1];
    return {
      code,
      kind: code,
      severity,
      message,
      hint,
      subject: subject ?? null,
      machine: file.machine,
      file: shortPath(path),
      path: placeOf(path),
      line,
      column,
      endLine,
      endColumn,
      suggestion: suggestion ?? null,
      ...(trace && { trace }),
      excerpt:
        source === undefined
          ? null
          : excerptOf(source, column - 1, endLine === line ? endColumn - 1 : source.length),
    };
  });
}

function excerptOf(line: string, start: number, end: number): Excerpt {
  const onCharacter = (at: number): number => (/[\udc00-\udfff]/.test(line[at] ?? "") ? at + 1 : at);
  const from = end <= EXCERPT_WIDTH || start <= EXCERPT_LEAD ? 0 : onCharacter(start - EXCERPT_LEAD);
  const to = onCharacter(from + EXCERPT_WIDTH);
  const lead = from > 0 ? "…" : "";
  const text = lead + line.slice(from, to).trimEnd() + (to < line.length ? "…" : "");
  return { text, start: start - from + lead.length, end: Math.min(end, to) - from + lead.length };
}
