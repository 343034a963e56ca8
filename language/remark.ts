import type { Range } from "./range.ts";
import type { TextEdit } from "./text-edits.ts";

export type RemarkKind =
  | "conflict-marker"
  | "extra-title"
  | "ignore-comment"
  | "ignored-clause"
  | "ignored-heading"
  | "ignored-marker"
  | "ignored-rule"
  | "ignored-transition"
  | "skipped-level"
  | "unclosed-comment"
  | "unclosed-fence";

/** Something that the lexer or lowering noticed in text that has no place in the tree. */
export interface Remark {
  readonly kind: RemarkKind;
  readonly text: string;
  readonly range: Range;
  /** The canonical text. It replaces `range`, unless there are `edits`. */
  readonly replacement?: string | undefined;
  readonly edits?: readonly TextEdit[] | undefined;
  /** The remark holds only if the Model has this element or ownerless Event. */
  readonly requiredReference?: string | undefined;
  /** For `ignored-clause`: the clause is outside the prose of every Transition. */
  readonly isDetached?: boolean;
}

export interface RemarkAtOffset {
  readonly kind: RemarkKind;
  readonly text: string;
  readonly offset: number;
  readonly replacement?: string | undefined;
}

/** Gives each remark the range of its first line, in one pass over the text. */
export function placeRemarks(source: string, remarks: readonly RemarkAtOffset[]): Remark[] {
  if (remarks.length === 0) return [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = source.indexOf("\n");
  return remarks
    .toSorted((a, b) => a.offset - b.offset)
    .map(({ offset, ...remark }) => {
      while (lineEnd !== -1 && lineEnd < offset) {
        line++;
        lineStart = lineEnd + 1;
        lineEnd = source.indexOf("\n", lineStart);
      }
      const { text } = remark;
      const column = offset - lineStart + 1;
      const width = lineEnd === -1 ? text.length : Math.min(text.length, lineEnd - offset);
      return { ...remark, range: { line, column, endLine: line, endColumn: column + width } };
    });
}
