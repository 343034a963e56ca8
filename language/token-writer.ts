import type { IToken, TokenType } from "chevrotain";
import { T } from "./parser.generated.ts";
import { FILE_START, type Range } from "./range.ts";

/** Chevrotain's lines and columns are left out: it needs none, and lowering wants them as a range. */
export interface Token extends IToken {
  range: Range;
}

export const createToken = (
  tokenType: TokenType,
  image: string,
  startOffset: number,
  range: Range,
): Token => ({
  image,
  startOffset,
  tokenType,
  tokenTypeIdx: tokenType.tokenTypeIdx!,
  range,
});

/** Collects tokens line by line, and gathers runs of prose lines into one token each. */
export class TokenWriter {
  private readonly text: string;

  readonly tokens: Token[];
  line = 0;
  private beforeLine = 0;
  private last: Token;

  constructor(text: string, file: TokenType) {
    this.text = text;
    this.tokens = [(this.last = createToken(file, "", 0, FILE_START))];
  }

  startLine(offset: number): void {
    this.line++;
    this.beforeLine = offset - 1;
  }

  add(type: TokenType, start: number, end: number): void {
    this.addImage(type, start, this.text.slice(start, end));
  }

  addImage(type: TokenType, start: number, image: string): void {
    const { line } = this;
    const column = start - this.beforeLine;
    const range = { line, column, endLine: line, endColumn: column + image.length };
    this.tokens.push((this.last = createToken(type, image, start, range)));
  }

  /** Extends the last token if it has this type. */
  addProse(type: TokenType, start: number, end: number): void {
    const { last } = this;
    if (last.tokenType !== type) return this.add(type, start, end);
    last.image = this.text.slice(last.startOffset, end);
    const { line, column } = last.range;
    last.range = { line, column, endLine: this.line, endColumn: end - this.beforeLine };
  }

  /** Prose turns out to be a preamble only when the title follows it. */
  endPreamble(): void {
    const { tokenType, image, startOffset, range } = this.last;
    if (tokenType === T.PROSE)
      this.tokens[this.tokens.length - 1] = createToken(T.PREAMBLE, image, startOffset, range);
  }
}
