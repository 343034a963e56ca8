import type { FileKind } from "../language/line-lexer.ts";
import { isDeviceName, isId, isReservedId } from "./names.ts";

/** What a file is. Its path below `.trama/` alone decides. */
export type Role =
  | { readonly kind: "system" }
  | { readonly kind: "feature" | "actor" | "area"; readonly id: string }
  | { readonly kind: "machine"; readonly id: string; readonly feature: string }
  | FragmentRole
  | { readonly kind: "stray"; readonly why: StrayReason; readonly stem: string };

export interface FragmentRole {
  readonly kind: "fragment";
  readonly id: string;
  readonly area: string;
  /** The early layout: `requirements/<area>.md` is the Area and its only fragment. */
  readonly isWholeArea: boolean;
}

export type StrayReason = "depth" | "name" | "invalid-id" | "reserved-id";

export const SYSTEM_PATH = "model/system.md";
export const SOURCE_FOLDERS = ["model", "requirements"];

export const isSourcePath = (path: string): boolean =>
  SOURCE_FOLDERS.some((folder) => path.startsWith(`${folder}/`));

const FIXED_NAMES = ["system", "feature", "area"];
const LEFTOVER = /^[.#]|~$|\.(?:orig|rej|bak|tmp|sw[a-p])$|^(?:thumbs\.db|desktop\.ini)$|:Zone\.Identifier$/i;
const IMAGE = /\.(?:png|jpe?g|gif|svg|webp|avif|bmp|ico|tiff?|heic|pdf|drawio|excalidraw)$/i;

/** Dot-files, editors' leftovers and images are no part of the Model, and no mistake either. */
export const isPassedOver = (name: string): boolean =>
  name.startsWith(".") || (!name.endsWith(".md") && (LEFTOVER.test(name) || IMAGE.test(name)));

export function roleOf(path: string): Role {
  const folderStart = path.indexOf("/") + 1;
  const folderEnd = path.indexOf("/", folderStart);
  const nameStart = path.lastIndexOf("/") + 1;
  const isMarkdown = path.endsWith(".md");
  const stem = isMarkdown ? path.slice(nameStart, -".md".length) : path.slice(nameStart).replace(/\..*/, "");
  const stray = (why: StrayReason): Role => ({ kind: "stray", why, stem });
  const inModel = path.startsWith("model/");
  const isLoose = folderEnd === -1;
  const folder = path.slice(folderStart, folderEnd);
  const isValid = isId(stem);

  if (path === SYSTEM_PATH) return { kind: "system" };
  if (!isMarkdown || (!isValid && FIXED_NAMES.includes(stem.toLowerCase()))) return stray("name");
  if (isLoose ? inModel || stem === "area" : nameStart !== folderEnd + 1) return stray("depth");
  if (!isValid) return stray("invalid-id");

  if (!inModel) {
    if (isDeviceName(stem)) return stray("reserved-id");
    if (isLoose) return { kind: "fragment", id: "main", area: stem, isWholeArea: true };
    if (stem === "area") return { kind: "area", id: folder };
    return { kind: "fragment", id: stem, area: folder, isWholeArea: false };
  }
  if (stem === "feature" && folder !== "actors") return { kind: "feature", id: folder };
  if (isReservedId(stem)) return stray("reserved-id");
  return folder === "actors" ? { kind: "actor", id: stem } : { kind: "machine", id: stem, feature: folder };
}

/** The spelling of a path in JSON and in Proposals: relative to `model/`, or starting with `requirements/`. */
export const shortPath = (path: string): string => path.replace(/^model\//, "");

/** Which rule of the grammar reads each kind of file. */
export const FILE_KINDS: Record<Role["kind"], FileKind> = {
  system: "system",
  feature: "feature",
  actor: "actor",
  machine: "machine",
  area: "requirement",
  fragment: "requirement",
  stray: "system",
};
