import { SemanticTokensBuilder, type SemanticTokens, type SemanticTokensLegend } from "vscode-languageserver";
import type { Range } from "../language/range.ts";
import { rangeOnLine } from "../language/text-edits.ts";
import type { OpenFile } from "./open-file.ts";

export const LEGEND = {
  tokenTypes: ["namespace", "enumMember", "event", "keyword"],
  /** `readonly` marks a bound Event. */
  tokenModifiers: ["declaration", "readonly"],
} satisfies SemanticTokensLegend;

const TYPES = { id: 0, state: 1, event: 2, keyword: 3 };

interface Token {
  readonly range: Range;
  readonly type: number;
  readonly modifiers: number;
}

/** Markers, and the `emits` of clauses that count. */
function keywordsIn({ document, lines }: OpenFile): Range[] {
  if (document?.kind !== "machine") return [];
  const markers = document.states.flatMap(({ initial, final, range: { line, endColumn } }) => {
    const match = initial || final ? /\([^)]*\)/.exec(lines.at(line).slice(endColumn - 1)) : null;
    return match ? rangeOnLine(line, endColumn + match.index, endColumn + match.index + match[0].length) : [];
  });
  const verbs = document.transitions
    .flatMap(({ clauses }) => clauses)
    .flatMap(({ emissions: [first] }) => {
      const { line, column } = first!.range;
      const start = Math.max(0, column - 20);
      const match = /emits(?=\s+`?$)/i.exec(lines.at(line).slice(start, column - 1));
      return match
        ? rangeOnLine(line, start + match.index + 1, start + match.index + 1 + match[0].length)
        : [];
    });
  return [...markers, ...verbs];
}

export function semanticTokens(file: OpenFile | undefined): SemanticTokens {
  const names = (file?.occurrences ?? []).flatMap(({ kind, ref, range, role }): Token[] => {
    const isBound = kind === "event" && file!.model.events.get(ref)?.isBound;
    return role === "title"
      ? []
      : [{ range, type: TYPES[kind], modifiers: (role === "declaration" ? 1 : 0) | (isBound ? 2 : 0) }];
  });
  const keywords = (file ? keywordsIn(file) : []).map((range): Token => ({
    range,
    type: TYPES.keyword,
    modifiers: 0,
  }));
  const builder = new SemanticTokensBuilder();
  for (const { range, type, modifiers } of [...names, ...keywords].sort(
    (a, b) => a.range.line - b.range.line || a.range.column - b.range.column,
  )) {
    if (range.endColumn > range.column)
      builder.push(range.line - 1, range.column - 1, range.endColumn - range.column, type, modifiers);
  }
  return { data: builder.build().data };
}
