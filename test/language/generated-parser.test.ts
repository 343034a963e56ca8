import { createTokenInstance } from "chevrotain";

import * as fc from "fast-check";
import {
  createDefaultCoreModule,
  createDefaultSharedCoreModule,
  EmptyFileSystem,
  GrammarUtils,
  inject,
  isReference,
} from "langium";
import { expect, test } from "vitest";
import { TramaGeneratedModule, TramaGeneratedSharedModule } from "../../language/generated/module.ts";
import { parse } from "../../language/parse.ts";
import { T } from "../../language/parser.generated.ts";
import type { FileKind } from "../../language/line-lexer.ts";
import { tokenize } from "../../language/tokenize.ts";
import { repository } from "../../scripts/definitions.ts";
import { filesOf } from "../support/projects.ts";
import { scrambledText, SEEDED } from "../support/random-machines.ts";

const KINDS: FileKind[] = ["system", "feature", "actor", "machine", "requirement"];
const shop = filesOf(`${repository}/examples/shop/.trama`);

let kind: FileKind;
const shared = inject(createDefaultSharedCoreModule(EmptyFileSystem), TramaGeneratedSharedModule);
// The stock parser drops a node of no width, such as an empty file or a State without a name.
const NO_WIDTH = "\0";
const forLangium = ({ tokenType, image, startOffset, range: { line, column, endLine, endColumn } }) =>
  createTokenInstance(
    tokenType,
    image || NO_WIDTH,
    startOffset,
    startOffset + (image || NO_WIDTH).length - 1,
    line,
    endLine,
    column,
    endColumn - 1,
  );
const lexer = {
  definition: T,
  tokenize: (text) => ({ tokens: tokenize(text, kind).tokens.map(forLangium), hidden: [], errors: [] }),
};
const stock = inject(createDefaultCoreModule({ shared }), TramaGeneratedModule, {
  parser: { Lexer: () => lexer },
});

function stockParse(text: string, as: FileKind) {
  kind = as;
  const { value, parserErrors } = stock.parser.LangiumParser.parse(text);
  expect(parserErrors).toEqual([]);
  return value;
}

function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== "object") return value === NO_WIDTH ? "" : value;
  if (isReference(value) || "$refText" in value) return { $refText: plain(value.$refText) };
  const fields = Object.entries(value).filter(([key]) => key === "$type" || !key.startsWith("$"));
  return Object.fromEntries(fields.map(([key, field]) => [key, plain(field)]));
}

test("any text parses, to the tree that Langium's own parser builds", async () => {
  const text = fc.oneof(
    { arbitrary: scrambledText, weight: 9 },
    { arbitrary: fc.constantFrom(...Object.values(shop)), weight: 1 },
  );
  await fc.assert(
    fc.property(text, fc.constantFrom(...KINDS, "machine", "machine"), (source, as: FileKind) => {
      expect(plain(parse(source, as).root)).toEqual(plain(stockParse(source, as)));
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

test("a range is the one in Langium's syntax tree", () => {
  const text = "# T\r\n## States\r\n### 😀 出荷 (initial)\r\n* `a.B`->  😀 出荷 : why\r\n";
  const tree = parse(text, "machine");
  const [transition] = tree.root.sections[0].states[0].transitions;
  const node = stockParse(text, "machine").sections[0].states[0].transitions[0].$cstNode;
  const { range, text: found } = GrammarUtils.findNodeForProperty(node, "target");
  expect(found).toBe("😀 出荷");
  expect(range).toEqual({ start: { line: 3, character: 11 }, end: { line: 3, character: 16 } });
  expect(tree.rangeOf(transition, "TARGET")).toEqual({ line: 4, column: 12, endLine: 4, endColumn: 17 });
});
