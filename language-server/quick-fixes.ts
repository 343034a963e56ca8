import {
  CodeActionKind,
  type CodeAction,
  type Range as LspRange,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { Document, Machine } from "../compiler/document.ts";
import { headingsIn } from "../compiler/headings-in.ts";
import { ownerOf } from "../compiler/model.ts";
import { forbiddenInStateName, isEventName, isId, isReservedId, splitEvent } from "../compiler/names.ts";
import type { Problem } from "../compiler/reports/problem.ts";
import { isInLiteral } from "../language/find-literals.ts";
import { Lines, rangeOnLine, type TextEdit } from "../language/text-edits.ts";
import { problemsIn, toDiagnostic } from "./diagnostics.ts";
import type { OpenFile } from "./open-file.ts";
import { toLspRange } from "./positions.ts";
import { extentsOf } from "./symbols.ts";

interface Fix {
  readonly title: string;
  readonly edit: WorkspaceEdit;
}

const MOST_CHOICES = 5;

const editOf = (uri: string, lines: Lines, ...edits: TextEdit[]): WorkspaceEdit => ({
  changes: {
    [uri]: edits.map(({ range, text }) => ({
      range: toLspRange(range),
      newText: lines.withOwnEndings(text),
    })),
  },
});

const here = (file: OpenFile, title: string, ...edits: TextEdit[]): Fix => ({
  title,
  edit: editOf(file.folder.uriOf(file.path), file.lines, ...edits),
});

/** Inserts outside any comment or code fence: after its end or, if it has none, after closing it. */
function afterLine({ remarks }: Document, lines: Lines, line: number, text: string): TextEdit {
  const endOf = (each: number): number => lines.at(each).length + 1;
  const isOpenAt = (each: number): boolean => isInLiteral(lines.text, lines.offsetOf(each, endOf(each)));
  const unclosed = remarks.find(({ kind, range }) => kind.startsWith("unclosed-") && range.line <= line);
  const closer = unclosed ? `\n${unclosed.kind === "unclosed-fence" ? unclosed.text : "-->"}` : "";
  let last = line;
  if (!unclosed && lines.at(line).includes("<!--"))
    while (last < lines.count && (lines.at(last) === "" || isOpenAt(last))) last++;
  return { range: rangeOnLine(last, endOf(last), endOf(last)), text: closer + text };
}

/** In a Proposal, only its own copies may be edited. */
const isWithinReach = ({ subject, project, path }: OpenFile, source: string): boolean =>
  subject === project || subject.placeOf(source).startsWith(path.split("/", 3).join("/"));

function declareEvent(file: OpenFile, ref: string): Fix[] {
  const [id, name] = splitEvent(ref);
  const source = ownerOf(file.model, id);
  if (!source || !isEventName(name) || !isWithinReach(file, source.path)) return [];
  const owner = source.document();
  const lines = new Lines(file.subject.sourceText(source.path));
  const section = owner.sections.findLast(({ kind }) => kind === "events");
  const last = section
    ? extentsOf(owner, lines).get(section.range.line)!
    : new Lines(lines.text.trimEnd()).count;
  return [
    {
      title: `Declare ${name} in ${id}`,
      edit: editOf(
        file.uriOfSource(source.path),
        lines,
        afterLine(owner, lines, last, `${section ? "" : "\n\n## Events"}\n\n### ${name}`),
      ),
    },
  ];
}

function createActor(file: OpenFile, ref: string): Fix[] {
  const [id, name] = splitEvent(ref);
  if (!isId(id) || isReservedId(id) || file.model.features.has(id)) return [];
  const uri = file.folder.uriOf(file.path.replace(/[^/]+\/[^/]+$/, `actors/${id}.md`));
  const text = `# ${id[0]!.toUpperCase()}${id.slice(1).replaceAll("-", " ")}\n\n## Events\n${isEventName(name) ? `\n### ${name}\n` : ""}`;
  const edits = [{ range: toLspRange(rangeOnLine(1, 1, 1)), newText: file.lines.withOwnEndings(text) }];
  return [
    {
      title: `Create the Actor ${id}`,
      edit: {
        documentChanges: [
          { kind: "create", uri },
          { textDocument: { uri, version: null }, edits },
        ],
      },
    },
  ];
}

function createState(file: OpenFile, machine: Machine, name: string): Fix[] {
  const section = machine.sections.findLast(({ kind }) => kind === "states");
  if (!section || forbiddenInStateName(name)) return [];
  const last = extentsOf(machine, file.lines).get(section.range.line)!;
  return ["", " (final)"].map((marker) =>
    here(
      file,
      `Create the ${marker && "final "}State ${name}`,
      afterLine(machine, file.lines, last, `\n\n### ${name}${marker}`),
    ),
  );
}

function mark(file: OpenFile, { name, range }: Machine["states"][number], marker: string): Fix {
  return here(file, `Mark ${name} as ${marker}`, {
    range: rangeOnLine(range.line, range.endColumn, range.endColumn),
    text: ` (${marker})`,
  });
}

function machineFixes(file: OpenFile, machine: Machine, problem: Problem): Fix[] {
  const transition = machine.transitions.findLast(({ eventRange }) => eventRange.line <= problem.line);
  const state = machine.states.find(({ range }) => range.line === problem.line);
  switch (problem.code) {
    case "unknown-state":
      return createState(file, machine, transition!.targetName);
    case "unknown-event":
      return declareEvent(file, transition!.event);
    case "unknown-owner":
      return createActor(file, transition!.event);
    case "undeclared-emission":
      return declareEvent(file, `${machine.id}.${file.lines.slice(problem).replace(`${machine.id}.`, "")}`);
    case "missing-initial":
      return machine.states
        .filter(({ parent, final }) => parent === state?.parent && !final)
        .slice(0, MOST_CHOICES)
        .map((sibling) => mark(file, sibling, "initial"));
    case "dead-end":
      return state && !state.initial ? [mark(file, state, "final")] : [];
    default:
      return [];
  }
}

/** The `fix` of the diagnostic that `problem` reports. A `Problem` is public JSON and has no edits. */
function getCarriedFixes(file: OpenFile, { code, severity, line, column }: Problem): Fix[] {
  const { compilation } = file.subject;
  const fix = (severity === "error" ? compilation.errors : compilation.warnings()).find(
    (diagnostic) =>
      diagnostic.path === file.document?.path &&
      diagnostic.code === code &&
      diagnostic.range.line === line &&
      diagnostic.range.column === column,
  )?.fix;
  return fix ? [here(file, fix.title, ...fix.edits)] : [];
}

function ignoreFixes(file: OpenFile, { code, severity, line, ...problem }: Problem): Fix[] {
  const { document, lines } = file;
  if (code === "unused-ignore") {
    const comment = lines.slice({ ...problem, line });
    const range =
      comment === lines.at(line).trim()
        ? { line, column: 1, endLine: line + 1, endColumn: 1 }
        : { ...problem, line };
    return /^[^,:]*(?::.*)?-->$/.test(comment) ? [here(file, "Delete the comment", { range, text: "" })] : [];
  }
  const heading =
    document && severity === "warning"
      ? headingsIn(document).findLast((each) => each.line <= line)
      : undefined;
  if (!document || !heading?.ref) return [];
  return [
    here(
      file,
      `Ignore ${code} here, with a reason`,
      afterLine(document, lines, heading.line, `\n\n<!-- trama-ignore ${code}: say why -->`),
    ),
  ];
}

export function quickFixes(file: OpenFile, range: LspRange): CodeAction[] {
  const { document, project, folder, path } = file;
  const problems = problemsIn(project, folder).filter(
    (problem) =>
      problem.path === path && problem.line - 1 <= range.end.line && problem.endLine - 1 >= range.start.line,
  );
  return problems.slice(0, MOST_CHOICES).flatMap((problem) => {
    const { suggestion } = problem;
    const fixes = [
      ...(suggestion === null
        ? []
        : [
            here(file, `Change to ${suggestion.trim().split("\n", 1)[0]!}`, {
              range: problem,
              text: suggestion,
            }),
          ]),
      ...getCarriedFixes(file, problem),
      ...(document?.kind === "machine" ? machineFixes(file, document, problem) : []),
      ...ignoreFixes(file, problem),
    ];
    return fixes.map((fix, index) => ({
      ...fix,
      kind: CodeActionKind.QuickFix,
      diagnostics: [toDiagnostic(problem)],
      isPreferred: index === 0 && !fix.title.startsWith("Ignore"),
    }));
  });
}
