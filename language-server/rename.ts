import type { Position, Range, RenameFile, TextDocumentEdit, WorkspaceEdit } from "vscode-languageserver";
import type { Occurrence } from "../compiler/occurrences.ts";
import { resolve } from "../compiler/resolve.ts";
import { code } from "../compiler/wording.ts";
import { Changes } from "../workflow/changes.ts";
import { Preview } from "../workflow/proposals/preview.ts";
import { folderOf, tasksIn } from "../workflow/proposals/touched-files.ts";
import { refuse } from "../workflow/refusal.ts";
import { carryCards, openCards } from "../workflow/rename/carry-cards.ts";
import { planRename } from "../workflow/rename/plan-rename.ts";
import type { OpenFile } from "./open-file.ts";
import { editsBetween, toLspRange } from "./positions.ts";

/** The name at `position`. Anywhere else on a heading's line, the nearest name in that heading. */
function findOccurrenceToRename(file: OpenFile, position: Position): Occurrence | undefined {
  const occurrence = file.occurrenceAt(position);
  if (occurrence) return occurrence;
  // A Requirement has occurrences in its headings only.
  const inHeading = file.occurrences.filter(
    ({ range, role }) =>
      range.line === position.line + 1 && (role !== "use" || file.document?.kind === "requirement"),
  );
  return inHeading.findLast(({ range }) => range.column - 1 <= position.character) ?? inHeading[0];
}

export function prepareRename(
  file: OpenFile,
  position: Position,
): { range: Range; placeholder: string } | undefined {
  const occurrence = findOccurrenceToRename(file, position);
  if (!occurrence) return undefined;
  const element = resolve(file.model, occurrence.ref);
  return element.kind === "unresolved"
    ? undefined
    : { range: toLspRange(occurrence.range), placeholder: element.ref.replace(/^[^/.]*[/.]/, "") };
}

export function rename(file: OpenFile, position: Position, name: string): WorkspaceEdit | undefined {
  const ref = findOccurrenceToRename(file, position)?.ref;
  if (ref === undefined) return undefined;
  const { project, subject, folder } = file;
  const { files, move, renames, anchorChanges } = planRename(subject, ref, name);
  const proposal = subject instanceof Preview ? subject.proposal : undefined;
  if (proposal) {
    const outside = files.find(({ path }) => !subject.placeOf(path).startsWith(`${folderOf(proposal)}/`));
    if (outside)
      refuse(
        "outside-proposal",
        `The rename would change ${code(outside.path)}, which is not in this Proposal.`,
        "Add it with `trama proposal edit` first.",
      );
    if (move)
      refuse(
        "outside-proposal",
        "Renaming an ID moves a file, which inside a Proposal takes `trama proposal edit` and `trama proposal delete`.",
      );
  }

  const changes = new Changes({ project, caller: { agent: null }, now: Date.now(), newId: () => "" });
  carryCards(
    changes,
    proposal ? tasksIn(project, proposal).cards : openCards(project),
    renames,
    anchorChanges,
  );
  const edited = (path: string, before: string, after: string): TextDocumentEdit[] =>
    before === after
      ? []
      : [{ textDocument: { uri: folder.uriOf(path), version: null }, edits: editsBetween(before, after) }];
  const moved: RenameFile[] = move
    ? [
        {
          kind: "rename",
          oldUri: folder.uriOf(`.trama/${move[0]}`),
          newUri: folder.uriOf(`.trama/${move[1]}`),
        },
      ]
    : [];
  return {
    documentChanges: [
      ...files.flatMap(({ path, before, after }) => edited(subject.placeOf(path), before, after)),
      ...changes.writes.flatMap(({ path, text }) => edited(path, project.cardText({ path }), text as string)),
      ...moved,
    ],
  };
}
