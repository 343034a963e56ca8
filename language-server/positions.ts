import type * as lsp from "vscode-languageserver";
import { lineEndOf } from "../language/line-endings.ts";
import type { Range } from "../language/range.ts";

// The protocol counts from 0 and we count from 1. Both count columns in UTF-16 code units.

export const toLspRange = ({ line, column, endLine, endColumn }: Range): lsp.Range => ({
  start: { line: line - 1, character: column - 1 },
  end: { line: endLine - 1, character: endColumn - 1 },
});

/** A cursor just past the end still touches the range. */
export const touches = ({ line, column, endColumn }: Range, position: lsp.Position): boolean =>
  position.line === line - 1 && position.character >= column - 1 && position.character <= endColumn - 1;

/** Edits that turn one text into another and leave the lines that they share alone, so that cursors stay. */
export function editsBetween(before: string, after: string): lsp.TextEdit[] {
  const [old, now] = [before, after].map((text) => text.split(/\r\n?|\n/)) as [string[], string[]];
  const edit = (from: number, to: number, newText: string): lsp.TextEdit => ({
    range: { start: { line: from, character: 0 }, end: { line: to, character: old[to]!.length } },
    newText,
  });
  if (old.length !== now.length) return [edit(0, old.length - 1, now.join(lineEndOf(before)))];
  return now.flatMap((line, index) => (line === old[index] ? [] : edit(index, index, line)));
}
