import { compareText } from "../../compiler/diagnostic.ts";
import type { Content } from "../../compiler/document.ts";
import { SOURCE_FOLDERS } from "../../compiler/role.ts";
import { withLf } from "../../language/line-endings.ts";
import { isUndecided, type Proposal } from "../cards/card.ts";
import { SPECS_FILE } from "../cards/card-refs.ts";
import { readCard } from "../cards/card-format.ts";
import { deckOf, type Deck } from "../cards/deck.ts";
import { sha256 } from "../discovery/file-hashes.ts";
import type { Project } from "../project.ts";
import { keyOfPath, pathOfKey } from "./proposal-key.ts";

/** The `base` of a file that did not exist. */
export const NEW = "new";

export interface TouchedFile {
  readonly key: string;
  /** Below `.trama/`. */
  readonly path: string;
  /** The Proposal's copy, in the project. */
  readonly copy: string;
  /** Null when the Proposal deletes it. */
  readonly content: Content | null;
  /** Nothing when the file was put in the folder without `proposal edit`. */
  readonly base: string | undefined;
}

export const folderOf = ({ path }: Pick<Proposal, "path">): string => path.slice(0, -"/proposal.md".length);

export const baseCopyOf = (proposal: Pick<Proposal, "path">, key: string): string =>
  `${folderOf(proposal)}/base/${key}`;

export const hashOf = (text: string): string => sha256(withLf(text));

/** Reading drops a byte order mark, which the original Trama hashes along. */
export function matchesBase(content: Content | undefined, base: string): boolean {
  if (typeof content !== "string") return content === undefined && base === NEW;
  return base === hashOf(content) || base === hashOf(`\ufeff${content}`);
}

export function touchedFiles(project: Project, proposal: Proposal): TouchedFile[] {
  const folder = folderOf(proposal);
  const contents = new Map<string, Content | null>();
  for (const entry of [...SOURCE_FOLDERS, SPECS_FILE].flatMap((name) =>
    project.files.list(`${folder}/${name}`, 8),
  )) {
    contents.set(entry.path.slice(folder.length + 1), project.files.contentOf(entry));
  }
  for (const key of proposal.fields.delete) contents.set(pathOfKey(key), null);
  const bases = new Map(Object.entries(proposal.fields.base));
  return [...contents]
    .map(([path, content]) => ({
      key: keyOfPath(path),
      path,
      copy: `${folder}/${path}`,
      content,
      base: bases.get(keyOfPath(path)),
    }))
    .sort((a, b) => compareText(a.key, b.key));
}

/** The text that a touched file started from: null if it was new, nothing if it was not kept. */
export function baseTextOf(
  project: Project,
  proposal: Proposal,
  { key, base = NEW }: TouchedFile,
): string | null | undefined {
  if (base === NEW) return null;
  const text = project.textOf(baseCopyOf(proposal, key));
  return matchesBase(text, base) ? text : undefined;
}

/** The Tasks that it brings along, in the order in which they were written. */
export function tasksIn(project: Project, proposal: Proposal): Deck<"task"> {
  const entries = project.files.list(`${folderOf(proposal)}/tasks`, 1);
  return deckOf(
    "task",
    entries.map((entry) => [entry.path, readCard("task", project.files.contentOf(entry))]),
  );
}

export interface Foundation {
  /** The Proposals that it is written on top of and that are still to be decided, lowest first. */
  readonly pending: readonly Proposal[];
  /** The IDs of those that it needs and cannot have: missing, rejected, discarded, or itself. */
  readonly lost: readonly string[];
  /** What the pending ones make of each file that they touch, by path below `.trama/`. */
  readonly files: ReadonlyMap<string, TouchedFile>;
  contentAt(path: string): Content | undefined;
}

/** The Model that a Proposal is written on top of. */
export function foundationOf(project: Project, proposal: Proposal): Foundation {
  const pending: Proposal[] = [];
  const lost = new Set<string>();
  const seen = new Set([proposal]);
  const visit = ({ fields }: Proposal): void => {
    for (const id of fields.requires) {
      const required = project.deck("proposal").get(id);
      if (required?.fields.status === "approved") continue;
      if (!required || required === proposal || !isUndecided(required)) lost.add(id);
      else if (!seen.has(required)) {
        seen.add(required);
        visit(required);
        pending.push(required);
      }
    }
  };
  if (isUndecided(proposal)) visit(proposal);
  const files = new Map(
    pending.flatMap((required) => touchedFiles(project, required)).map((file) => [file.path, file]),
  );
  const contentAt = (path: string): Content | undefined =>
    files.has(path) ? (files.get(path)!.content ?? undefined) : project.files.read(`.trama/${path}`);
  return { pending, lost: [...lost], files, contentAt };
}

/** A Task inside an undecided Proposal is named by its whole ID. */
export function findInProposal(project: Project, id: string) {
  const candidates = project.deck("task").get(id) ? [] : project.deck("proposal").cards.filter(isUndecided);
  return candidates.flatMap((proposal) =>
    [tasksIn(project, proposal).get(id)].flatMap((task) => (task ? { proposal, task } : [])),
  )[0];
}
