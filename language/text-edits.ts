import { lineEndOf } from "./line-endings.ts";
import type { Range } from "./range.ts";

export interface TextEdit {
  readonly range: Range;
  readonly text: string;
}

/** Finds the text of ranges, whatever the line endings. */
export class Lines {
  readonly text: string;

  private readonly starts = [0];

  constructor(text: string) {
    this.text = text;
    for (const { 0: ending, index } of text.matchAll(/\r\n?|\n/g)) this.starts.push(index + ending.length);
  }

  get count(): number {
    return this.starts.length;
  }

  /** Gives a text the line ending that this one has first. */
  withOwnEndings(text: string): string {
    return text.replace(/\r\n?|\n/g, lineEndOf(this.text));
  }

  /** Without its line end. */
  at(line: number): string {
    return this.text.slice(this.offsetOf(line, 1), this.starts[line]).replace(/\r?\n$|\r$/, "");
  }

  slice({ line, column, endLine, endColumn }: Range): string {
    return this.text.slice(this.offsetOf(line, column), this.offsetOf(endLine, endColumn));
  }

  /** The edits must not overlap. */
  apply(edits: readonly TextEdit[]): string {
    let result = "";
    let copied = 0;
    for (const { range, text } of edits.toSorted(
      (a, b) => a.range.line - b.range.line || a.range.column - b.range.column,
    )) {
      result += this.text.slice(copied, this.offsetOf(range.line, range.column)) + text;
      copied = this.offsetOf(range.endLine, range.endColumn);
    }
    return result + this.text.slice(copied);
  }

  offsetOf(line: number, column: number): number {
    return (this.starts[line - 1] ?? this.text.length) + column - 1;
  }
}

export const rangeOnLine = (line: number, column: number, endColumn: number): Range => ({
  line,
  column,
  endLine: line,
  endColumn,
});
