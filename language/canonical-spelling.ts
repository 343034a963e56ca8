import type { FileKind } from "./line-lexer.ts";
import type * as ast from "./generated/ast.ts";
import { parse, type SyntaxTree } from "./parse.ts";
import { Lines, rangeOnLine, type TextEdit } from "./text-edits.ts";

const SECTION_TITLES = {
  StatesSection: ["STATES_HEADING", "States"],
  EventsSection: ["EVENTS_HEADING", "Events"],
} as const;

/** Gives the language's own punctuation one spelling: bullets, arrows, colons, markers and section titles. */
export function canonicalSpelling(text: string, kind: FileKind): string {
  const tree = parse(text, kind);
  const lines = new Lines(text);
  const sections = "sections" in tree.root ? tree.root.sections : [];
  return lines.apply(
    sections.flatMap((section): TextEdit[] => {
      if (section.$type === "RequirementSection")
        return section.general ? [{ range: tree.rangeOf(section, "GENERAL_HEADING"), text: "General" }] : [];
      if (section.$type === "UnknownSection") return [];
      const [terminal, title] = SECTION_TITLES[section.$type];
      const states = section.$type === "StatesSection" ? section.states : [];
      return [
        { range: tree.rangeOf(section, terminal), text: title },
        ...states.flatMap((state) => stateEdits(tree, lines, state)),
      ];
    }),
  );
}

function stateEdits(tree: SyntaxTree, lines: Lines, state: ast.State): TextEdit[] {
  const edits: TextEdit[] = [];
  /** Replaces what lies between two columns, unless a comment is there. */
  const respell = (line: number, from: number, to: number, text: string): void => {
    const range = rangeOnLine(line, from, to);
    if (!lines.slice(range).includes("<!--")) edits.push({ range, text });
  };

  const marker = /^\( *(initial|final) *\)$/i.exec(state.marker ?? "")?.[1];
  if (marker) {
    const { line, endColumn } = tree.rangeOf(state, "STATE_NAME");
    respell(line, endColumn, tree.rangeOf(state, "MARKER").endColumn, ` (${marker.toLowerCase()})`);
  }
  for (const transition of state.transitions) {
    const event = tree.rangeOf(transition, "EVENT_REFERENCE");
    const target = tree.rangeOf(transition, "TARGET");
    const prose = transition.prose === undefined ? undefined : tree.rangeOf(transition, "TRANSITION_PROSE");
    respell(event.line, 1, event.column, "- `");
    respell(event.line, event.endColumn, target.column, "` → ");
    if (prose?.line === event.line) respell(event.line, target.endColumn, prose.column, ": ");
    // Markdown would draw an unindented next line into the item, and Prettier would then indent it.
    const next = (prose ?? event).endLine + 1;
    if (/^(?![-*] +`)[^\s#]/.test(lines.at(next))) edits.push({ range: rangeOnLine(next, 1, 1), text: "\n" });
  }
  return [...edits, ...state.children.flatMap((child) => stateEdits(tree, lines, child))];
}
