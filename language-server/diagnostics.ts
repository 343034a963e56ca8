import { DiagnosticSeverity, DiagnosticTag, type Diagnostic } from "vscode-languageserver";
import type { Problem } from "../compiler/reports/problem.ts";
import { FILE_START } from "../language/range.ts";
import { analysisOf } from "../workflow/operations/check.ts";
import type { Project } from "../workflow/project.ts";
import { folderOf } from "../workflow/proposals/touched-files.ts";
import { previewAround } from "./open-file.ts";
import { toLspRange } from "./positions.ts";
import type { Folder } from "./workspace.ts";

/** An editor is slow to draw more than this in one file, and nobody reads them. */
const MOST_IN_A_FILE = 1000;
const FADED = ["unreachable-state", "starved-state", "unreceived-event", "unused-ignore"];

/** What `trama analyze` says; and, for each Proposal with an open file, what `--proposal` adds. */
export function problemsIn(project: Project, { open }: Folder): Problem[] {
  const own = analysisOf(project, {});
  const previews = new Set([...open].flatMap((path) => previewAround(project, path) ?? []));
  const known = new Set(own.errors.map(({ path, message }) => path + message));
  const proposed = [...previews].flatMap((preview) => {
    const { errors, warnings } = analysisOf(preview, {});
    const { proposal } = preview;
    return [...errors, ...warnings].flatMap((problem): Problem[] => {
      if (problem.path.startsWith(`${folderOf(proposal)}/`)) return [problem];
      if (known.has(problem.path + problem.message)) return [];
      // The file that it is in is right as it stands today, so it is shown on the Proposal.
      return [
        {
          ...problem,
          ...FILE_START,
          path: proposal.path,
          message: `In ${problem.file}: ${problem.message}`,
          subject: null,
          suggestion: null,
        },
      ];
    });
  });
  return [...own.errors, ...own.warnings, ...proposed];
}

export const toDiagnostic = (problem: Problem): Diagnostic => ({
  range: toLspRange(problem),
  severity: problem.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
  code: problem.code,
  source: "trama",
  message: `${problem.message} ${problem.hint}`,
  ...(FADED.includes(problem.code) && { tags: [DiagnosticTag.Unnecessary] }),
});

/** Sends each file's diagnostics when they differ from those sent last. */
export class Publisher {
  private readonly send: (uri: string, diagnostics: Diagnostic[]) => void;

  private readonly sent = new Map<Folder, Map<string, string>>();

  constructor(send: (uri: string, diagnostics: Diagnostic[]) => void) {
    this.send = send;
  }

  /** The files in `always` get theirs in any case: an editor moves its marks as the text is edited. */
  publish(folder: Folder, always: ReadonlySet<string>): void {
    const problems = Map.groupBy(
      folder.live.ask((project) => problemsIn(project, folder)),
      ({ path }) => path,
    );
    const sent = this.sent.get(folder) ?? this.sent.set(folder, new Map()).get(folder)!;
    for (const path of new Set([...problems.keys(), ...sent.keys(), ...always])) {
      const diagnostics = (problems.get(path) ?? []).slice(0, MOST_IN_A_FILE).map(toDiagnostic);
      const json = JSON.stringify(diagnostics);
      if (always.has(path) || json !== sent.get(path)) this.send(folder.uriOf(path), diagnostics);
      if (diagnostics.length > 0) sent.set(path, json);
      else sent.delete(path);
    }
  }
}
