import type { IToken } from "chevrotain";
import type { AstNode } from "langium";
import type { File, TramaTerminalNames } from "./generated/ast.ts";
import { TramaParser, type Node } from "./parser.generated.ts";
import type { FileKind } from "./line-lexer.ts";
import type { Range } from "./range.ts";
import type { Remark } from "./remark.ts";
import { tidyProse } from "./tidy.ts";
import { tokenize } from "./tokenize.ts";

export interface SyntaxTree {
  readonly root: File;
  readonly remarks: readonly Remark[];
  /** Prose from the tree, as a clean file would have had it. */
  readonly tidy: (image: string) => string;
  /** The range of the first token of this type in a node that has one. */
  rangeOf(node: AstNode, terminal: TramaTerminalNames): Range;
  /** The ranges of the first `count` tokens of this type in a node that has that many. */
  listRanges(node: AstNode, terminal: TramaTerminalNames, count: number): Range[];
}

let parser: TramaParser | undefined;

function parseTokens(tokens: IToken[]): File {
  parser ??= new TramaParser();
  parser.input = tokens;
  const root = parser.File();
  const error = parser.errors[0];
  if (error) throw error;
  return root as AstNode as File;
}

export function parse(text: string, kind: FileKind): SyntaxTree {
  const { tokens, remarks, isTidy } = tokenize(text.startsWith("\ufeff") ? text.slice(1) : text, kind);
  return {
    root: parseTokens(tokens),
    remarks,
    tidy: isTidy ? (image) => image : tidyProse,
    rangeOf(node, terminal) {
      for (let index = (node as Node).$firstToken; index < tokens.length; index++) {
        const token = tokens[index]!;
        if (token.tokenType.name === terminal) return token.range;
      }
      throw new Error(`This ${node.$type} has no ${terminal}.`);
    },
    listRanges(node, terminal, count) {
      const ranges: Range[] = [];
      for (let index = (node as Node).$firstToken; ranges.length < count; index++) {
        const token = tokens[index]!;
        if (token.tokenType.name === terminal) ranges.push(token.range);
      }
      return ranges;
    },
  };
}
