import type { Range } from "../language/range.ts";
import type { TextEdit } from "../language/text-edits.ts";
import type { Trace } from "./verify/verification.ts";

export type Severity = "error" | "warning";

export interface Diagnostic {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly hint: string;
  /** Below `.trama/`. */
  readonly path: string;
  readonly range: Range;
  /** The reference of the element that it is about, where there is one. */
  readonly subject?: string | undefined;
  /** Text that probably belongs in the range instead. */
  readonly suggestion?: string | undefined;
  /** A correction that needs edits outside `range`. */
  readonly fix?: { readonly title: string; readonly edits: readonly TextEdit[] } | undefined;
  /** In an outline: `compile` drops the diagnostic unless the Model has this element or ownerless Event. */
  readonly requiredReference?: string | undefined;
  readonly trace?: Trace | undefined;
}

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const byPlace = (a: Diagnostic, b: Diagnostic): number =>
  compareText(a.path, b.path) ||
  a.range.line - b.range.line ||
  a.range.column - b.range.column ||
  compareText(a.code, b.code);

type Identified = Pick<Diagnostic, "code" | "path" | "message"> & {
  readonly subject?: string | null | undefined;
};

/** Stays the same when lines move, so that two revisions can be compared. */
export const identityOf = ({ code, subject, path, message }: Identified): string =>
  `${code} ${subject?.toLowerCase() ?? `${path} ${message}`}`;

/** The diagnostics in `after` that `before` does not account for. */
export function newDiagnostics(before: readonly Diagnostic[], after: readonly Diagnostic[]): Diagnostic[] {
  const known = new Map<string, number>();
  for (const identity of before.map(identityOf)) known.set(identity, (known.get(identity) ?? 0) + 1);
  return after.filter((diagnostic) => {
    const identity = identityOf(diagnostic);
    const left = known.get(identity) ?? 0;
    known.set(identity, left - 1);
    return left <= 0;
  });
}
