/** Lines and columns count from 1, columns in UTF-16 code units. `endColumn` is just past the end. */
export interface Range {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** The `width` characters that come once `skipped` has been read from the start of `origin`. */
export function rangeAfter(origin: Range, skipped: string, width: number): Range {
  const lineStart = skipped.lastIndexOf("\n") + 1;
  const line = origin.line + (lineStart === 0 ? 0 : skipped.split("\n").length - 1);
  const column = (lineStart === 0 ? origin.column : 1) + skipped.length - lineStart;
  return { line, column, endLine: line, endColumn: column + width };
}

export const FILE_START: Range = { line: 1, column: 1, endLine: 1, endColumn: 1 };
