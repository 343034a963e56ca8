import { isId, isReservedId, toId } from "../../compiler/names.ts";
import { isSourcePath, roleOf } from "../../compiler/role.ts";
import { code, didYouMean } from "../../compiler/wording.ts";
import type { Proposal } from "../cards/card.ts";
import type { Changes } from "../changes.ts";
import { refuse } from "../refusal.ts";
import type { Preview } from "./preview.ts";
import { isProposalKey, keyOfPath, pathOfKey } from "./proposal-key.ts";
import { baseCopyOf, folderOf, hashOf, NEW } from "./touched-files.ts";

export const PATH_HINT =
  "Write `<feature>/<machine>.md`, `<feature>/feature.md`, `actors/<actor>.md`, `system.md` or `requirements/<area>/<name>.md`.";

/** The key of the file that an argument names: by its key, by its path in the project, or by the ID of what it describes. */
export function keyFor({ model }: Preview, argument: string): string {
  const source = model.machines.get(argument) ?? model.actors.get(argument) ?? model.features.get(argument);
  const key = keyOfPath(
    source?.path ?? argument.replaceAll("\\", "/").replace(/^(?:\.\/)?(?:\.trama\/)?/, ""),
  );
  return isProposalKey(key)
    ? key
    : refuse("invalid-path", `${code(argument)} is not a path in the Model or the Requirements.`, PATH_HINT);
}

export function expectPlaceForNewFile(key: string): void {
  const path = pathOfKey(key);
  const folder = path.split("/").length > 2 ? path.split("/")[1]! : "actors";
  const isFolderRight =
    isId(folder) && (folder === "actors" || !path.startsWith("model/") || !isReservedId(folder));
  if (!isSourcePath(path) || (roleOf(path).kind !== "stray" && isFolderRight)) return;
  const tidy = `${key.replace(/\.md$/, "").split("/").map(toId).join("/")}.md`;
  const isTidyRight = tidy !== key && roleOf(pathOfKey(tidy)).kind !== "stray";
  refuse(
    "invalid-path",
    `${code(key)} is not a place for a file.`,
    didYouMean(isTidyRight ? tidy : undefined, PATH_HINT),
  );
}

/** Today's text of a file under a Proposal; null when there is none. */
export function textUnder({ foundation }: Preview, key: string): string | null {
  const text = foundation.contentAt(pathOfKey(key)) ?? null;
  return text === null || typeof text === "string"
    ? text
    : refuse("unreadable-file", `${code(key)} cannot be read as text.`, "Run `trama validate` to see why.");
}

/** What a Proposal makes of one file. Null for both takes the file out of the Proposal. */
export interface FileChange {
  readonly key: string;
  /** The text that it starts from; null for a new file. */
  readonly base: string | null;
  /** Null to delete the file. */
  readonly text: string | null;
}

type Registry = Pick<Proposal, "path"> & { readonly fields: Pick<Proposal["fields"], "base" | "delete"> };

/** Writes the Proposal's copies, keeps the texts that they start from, and lists both on its card. */
export function register(changes: Changes, proposal: Registry, files: readonly FileChange[]): void {
  const bases = new Map(Object.entries(proposal.fields.base));
  const deleted = new Set(proposal.fields.delete);
  for (const { key, base, text } of files) {
    changes.put(
      { path: `${folderOf(proposal)}/${pathOfKey(key)}`, text },
      { path: baseCopyOf(proposal, key), text: base },
    );
    if (base === null && text === null) bases.delete(key);
    else bases.set(key, base === null ? NEW : hashOf(base));
    if (base !== null && text === null) deleted.add(key);
    else deleted.delete(key);
  }
  const isSame = [...deleted].join("\n") === proposal.fields.delete.join("\n");
  if (files.length > 0)
    changes.edit(proposal, { base: Object.fromEntries(bases), ...(!isSame && { delete: [...deleted] }) });
}
