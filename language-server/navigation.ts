import {
  DocumentHighlightKind,
  type DocumentHighlight,
  type Location,
  type LocationLink,
  type Position,
} from "vscode-languageserver";
import { isOccurrenceOf, occurrencesIn, sourcesNaming, type Occurrence } from "../compiler/occurrences.ts";
import { resolve, type Element } from "../compiler/resolve.ts";
import { openCards } from "../workflow/rename/carry-cards.ts";
import { declarationOf } from "../workflow/views/model-views.ts";
import { occurrencesInCard, type OpenFile } from "./open-file.ts";
import { toLspRange } from "./positions.ts";

export function elementAt(
  file: OpenFile,
  position: Position,
): { occurrence: Occurrence; element: Element } | undefined {
  const occurrence = file.occurrenceAt(position);
  const element = occurrence && resolve(file.model, occurrence.ref);
  return element && element.kind !== "unresolved" ? { occurrence, element } : undefined;
}

export function definition(file: OpenFile, position: Position): LocationLink[] | undefined {
  const found = elementAt(file, position);
  if (!found) return undefined;
  const { path, range } = declarationOf(found.element);
  const targetRange = toLspRange(range);
  return [
    {
      originSelectionRange: toLspRange(found.occurrence.range),
      targetUri: file.uriOfSource(path),
      targetRange,
      targetSelectionRange: targetRange,
    },
  ];
}

export function references(file: OpenFile, position: Position, includeDeclaration: boolean): Location[] {
  const element = elementAt(file, position)?.element;
  if (!element) return [];
  const { project, subject, folder } = file;
  const locate = (uri: string, occurrences: readonly Occurrence[]): Location[] =>
    occurrences
      .filter(isOccurrenceOf(element.ref))
      .filter(({ role }) => includeDeclaration || role === "use")
      .map(({ range }) => ({ uri, range: toLspRange(range) }));
  const id = element.ref.split(/[/.]/)[0]!;
  const cards = openCards(project).filter(({ fields }) => fields.refs.some((ref) => ref.includes(id)));
  return [
    ...sourcesNaming(subject.model, element).flatMap((source) =>
      locate(
        file.uriOfSource(source.path),
        occurrencesIn(source.document(), subject.sourceText(source.path)),
      ),
    ),
    ...cards.flatMap((card) => locate(folder.uriOf(card.path), occurrencesInCard(project.cardText(card)))),
  ];
}

export function highlights(file: OpenFile, position: Position): DocumentHighlight[] {
  const ref = file.occurrenceAt(position)?.ref;
  const found = ref === undefined ? [] : file.occurrences.filter(isOccurrenceOf(ref));
  return found.map(({ range, role }) => ({
    range: toLspRange(range),
    kind: role === "use" ? DocumentHighlightKind.Read : DocumentHighlightKind.Write,
  }));
}
