import type * as lsp from "vscode-languageserver";
import { documentOf } from "../compiler/check-file.ts";
import type { Document } from "../compiler/document.ts";
import type { Model } from "../compiler/model.ts";
import { occurrencesIn, occurrencesInReference, type Occurrence } from "../compiler/occurrences.ts";
import { isSourcePath, roleOf } from "../compiler/role.ts";
import { Lines } from "../language/text-edits.ts";
import { isUndecided } from "../workflow/cards/card.ts";
import { placeRefs } from "../workflow/cards/card-format.ts";
import type { Project } from "../workflow/project.ts";
import { Preview } from "../workflow/proposals/preview.ts";
import { folderOf } from "../workflow/proposals/touched-files.ts";
import { touches } from "./positions.ts";
import type { Folder, Located } from "./workspace.ts";

const previews = new WeakMap<Project, Map<string, Preview>>();

/** The undecided Proposal that a path lies in, applied. */
export function previewAround(project: Project, path: string): Preview | undefined {
  if (!path.startsWith(".trama/proposals/")) return undefined;
  const proposal = project.deck("proposal").cards.find((card) => path.startsWith(`${folderOf(card)}/`));
  if (!proposal || !isUndecided(proposal)) return undefined;
  const known = previews.get(project) ?? previews.set(project, new Map()).get(project)!;
  return known.get(proposal.id) ?? known.set(proposal.id, new Preview(project, proposal)).get(proposal.id)!;
}

export const occurrencesInCard = (text: string): Occurrence[] =>
  placeRefs(text).flatMap(({ text: ref, range }) => occurrencesInReference(ref, range));

/** A file that a request is about, in the Model that it belongs to. */
export class OpenFile {
  readonly project: Project;

  readonly folder: Folder;
  readonly path: string;
  readonly lines: Lines;
  /** The project; or, for a file in a Proposal, the project with that applied. */
  readonly subject: Project | Preview;
  /** For a file of the Model or the Requirements, or a Proposal's copy of one. */
  readonly document: Document | undefined;
  readonly hasRefs: boolean;

  constructor(project: Project, { folder, path }: Located) {
    this.project = project;
    this.folder = folder;
    this.path = path;
    const content = project.textOf(path) ?? "";
    this.lines = new Lines(content);
    this.subject = previewAround(project, path) ?? project;
    const inner = path.replace(/^\.trama\/(?:proposals\/[^/]+\/)?/, "");
    const role = isSourcePath(inner) ? roleOf(inner) : undefined;
    this.document = role && role.kind !== "stray" ? documentOf({ path: inner, role, content }) : undefined;
    this.hasRefs = /^(?:tasks|drifts)\/[^/]+\.md$/.test(inner);
  }

  get model(): Model {
    return this.subject.model;
  }

  get occurrences(): Occurrence[] {
    const { document, hasRefs, lines } = this;
    return document ? occurrencesIn(document, lines.text) : hasRefs ? occurrencesInCard(lines.text) : [];
  }

  occurrenceAt(position: lsp.Position): Occurrence | undefined {
    return this.occurrences.find(({ range }) => touches(range, position));
  }

  /** Of the file that holds a source of this Model. */
  uriOfSource(path: string): string {
    return this.folder.uriOf(this.subject.placeOf(path));
  }
}
