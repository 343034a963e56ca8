import type { FuzzyMatcher } from "langium/lsp";
import {
  SymbolKind,
  type DocumentSymbol,
  type FoldingRange,
  type WorkspaceSymbol,
} from "vscode-languageserver";
import { NONE, ownExits } from "../compiler/analysis/graph.ts";
import { headingsIn } from "../compiler/headings-in.ts";
import type { Document, Machine } from "../compiler/document.ts";
import { stateNames } from "../compiler/outline.ts";
import { resolve } from "../compiler/resolve.ts";
import type { Range } from "../language/range.ts";
import type { Lines } from "../language/text-edits.ts";
import { declarationOf } from "../workflow/views/model-views.ts";
import type { OpenFile } from "./open-file.ts";
import { toLspRange } from "./positions.ts";
import type { Folder } from "./workspace.ts";

/** For each heading's line, the last line with any text before the next heading that is not nested in it. */
export function extentsOf(document: Document, lines: Lines): Map<number, number> {
  const headings = headingsIn(document);
  return new Map(
    headings.map(({ line, span }, index) => {
      let last = (headings[index + span]?.line ?? lines.count + 1) - 1;
      while (last > line && lines.at(last).trim() === "") last--;
      return [line, last];
    }),
  );
}

export function documentSymbols({ document, lines }: OpenFile): DocumentSymbol[] {
  if (!document || document.kind === "page") return [];
  const extents = extentsOf(document, lines);
  const symbol = (
    name: string,
    kind: SymbolKind,
    at: Range,
    detail = "",
    children: DocumentSymbol[] = [],
    last = extents.get(at.line)!,
  ): DocumentSymbol => ({
    name: name || "(no name)",
    kind,
    detail,
    children,
    selectionRange: toLspRange(at),
    range: toLspRange({ line: at.line, column: 1, endLine: last, endColumn: lines.at(last).length + 1 }),
  });
  if (document.kind === "requirement")
    return document.sections.map(({ text, range }) => symbol(text, SymbolKind.Property, range));

  const stateSymbol = (machine: Machine, index: number): DocumentSymbol => {
    const { name, range, initial, final, children } = machine.states[index]!;
    const exits = ownExits(machine.graph, index).map((exit) => {
      const { event, eventRange, targetName, proseRange } = machine.transitions[exit]!;
      return symbol(
        event,
        SymbolKind.Operator,
        eventRange,
        `→ ${targetName}`,
        [],
        (proseRange ?? eventRange).endLine,
      );
    });
    return symbol(name, SymbolKind.EnumMember, range, initial ? "initial" : final ? "final" : "", [
      ...exits,
      ...children.map((child) => stateSymbol(machine, child)),
    ]);
  };
  return [
    ...(document.kind === "machine"
      ? document.states.flatMap(({ parent }, index) => (parent === NONE ? stateSymbol(document, index) : []))
      : []),
    ...document.events.map(({ name, range, binding }) =>
      symbol(name, SymbolKind.Event, range, binding === "bound" ? "bound" : ""),
    ),
  ];
}

export function foldingRanges({ document, lines }: OpenFile): FoldingRange[] {
  const extents = document ? [...extentsOf(document, lines)] : [];
  return extents
    .filter(([line, last]) => last > line)
    .map(([line, last]) => ({ startLine: line - 1, endLine: last - 1 }));
}

const MOST_SYMBOLS = 100;
const KINDS = {
  feature: SymbolKind.Package,
  machine: SymbolKind.Class,
  actor: SymbolKind.Interface,
  state: SymbolKind.EnumMember,
  event: SymbolKind.Event,
  transition: SymbolKind.Operator,
};

export const workspaceSymbols = (folder: Folder, query: string, matcher: FuzzyMatcher): WorkspaceSymbol[] =>
  folder.live.ask(({ model }) => {
    const states = [...model.machines].flatMap(([id, { outline }]) =>
      stateNames(outline).map((name) => `${id}/${name}`),
    );
    const refs = [
      ...model.features.keys(),
      ...model.machines.keys(),
      ...model.actors.keys(),
      ...model.events.keys(),
      ...states,
    ];
    const wanted = query.toLowerCase();
    const exact = refs.filter((ref) => ref.toLowerCase().includes(wanted));
    const near =
      exact.length < MOST_SYMBOLS
        ? refs.filter((ref) => matcher.match(query, ref.replace(/[/. -]/g, "_")))
        : [];
    return [...new Set([...exact, ...near])].slice(0, MOST_SYMBOLS).flatMap((ref) => {
      const element = resolve(model, ref);
      if (element.kind === "unresolved") return [];
      const { path, range } = declarationOf(element);
      return {
        name: ref,
        kind: KINDS[element.kind],
        location: { uri: folder.uriOf(`.trama/${path}`), range: toLspRange(range) },
      };
    });
  });
