import { posix } from "node:path";
import { unescape } from "node:querystring";
import type { Model } from "../../compiler/model.ts";
import type { Renames } from "../../compiler/references.ts";
import { resolve } from "../../compiler/resolve.ts";
import { COMMENT_FILLER, evenBlanks } from "../../language/blanks.ts";
import { findLiterals } from "../../language/find-literals.ts";

/** The old and the new path of a file or directory, relative to `.trama/`. They differ in the last segment only. */
export type Move = readonly [from: string, to: string];

/** For each file, by its old path relative to `.trama/`: the new heading anchor for each old one. */
export type AnchorChanges = ReadonlyMap<string, ReadonlyMap<string, string>>;

const CODE_SPAN = /(?<![`\\])(?<ticks>`+)(?!`).{1,1000}?(?<!`)\k<ticks>(?!`)/;
/** What precedes the destination of an inline link or image, of a link definition, and of an HTML element. */
const LINK_PREFIX = /(?:\]\(|^ {0,3}\[(?!\^)[^\]\n]{1,999}\]:)\s*<?|\b(?:href|src)=["']/;
const CODE_SPAN_OR_LINK = new RegExp(
  `${CODE_SPAN.source}|(?:${LINK_PREFIX.source})(?<destination>[^\\s<>()"']+)`,
  "dgm",
);
const ABSOLUTE_URL = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
/** Of a path that can move: `/.trama/model/<feature>/<machine>.md`, split at each `/`. */
const MAX_SEGMENT_COUNT = 5;
const HEADING = /^ {0,3}#{1,6}[ \t](.*)$/gm;

/** The files and directories that move when `renames` is applied to `model`. */
export function listMoves(model: Model, renames: Renames): Move[] {
  return [...renames].flatMap(([ref, name]): Move[] => {
    const element = resolve(model, ref);
    if (element.kind === "feature") return [[`model/${element.ref}`, `model/${name}`]];
    if (element.kind !== "machine" && element.kind !== "actor") return [];
    return [[element.owner.path, element.owner.path.replace(/[^/]+$/, `${name}.md`)]];
  });
}

/** Overwrites code fences and HTML comments with filler. All offsets are preserved. */
function maskLiterals(markdown: string): string {
  const { text, fences } = findLiterals(evenBlanks(markdown), 0);
  let masked = "";
  for (const [start, end] of fences) masked += text.slice(masked.length, start) + " ".repeat(end - start);
  return masked + text.slice(masked.length);
}

/** The anchor of each heading, as GitHub and VS Code derive it. */
function listAnchors(markdown: string): string[] {
  const counts = new Map<string, number>();
  return [...maskLiterals(markdown).matchAll(HEADING)].map(([, title]) => {
    const slug = title!
      .replaceAll(COMMENT_FILLER, "")
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");
    const count = counts.get(slug) ?? 0;
    counts.set(slug, count + 1);
    return count === 0 ? slug : `${slug}-${count}`;
  });
}

/** `before` and `after` have the same headings in the same order, apart from their text. */
export function diffAnchors(before: string, after: string): Map<string, string> {
  const newAnchors = listAnchors(after);
  return new Map(
    listAnchors(before)
      .map((anchor, index) => [anchor, newAnchors[index] ?? anchor] as const)
      .filter(([oldAnchor, newAnchor]) => oldAnchor !== newAnchor),
  );
}

/**
 * Returns a function that updates the links in `markdown` to moved files and renamed headings. Its `path` is
 * the file's path in the project before the moves.
 */
export function createLinkRewriter(moves: readonly Move[], anchorChanges: AnchorChanges) {
  const newNames = new Map(moves.map(([from, to]) => [`/.trama/${from}`, posix.basename(to)]));

  function rewriteDestination(path: string, destination: string): string {
    if (ABSOLUTE_URL.test(destination)) return destination;
    const [, linkPath = "", query = "", anchor] = /^([^?#]*)([^#]*)(?:#(.*))?$/.exec(destination)!;
    const targetSegments = linkPath.startsWith("/") ? [""] : `/${path}`.split("/");
    if (/^[^/]/.test(linkPath)) targetSegments.pop();
    const newSegments = linkPath.split("/").map((segment) => {
      if (segment === "..") targetSegments.pop();
      if (["", ".", ".."].includes(segment)) return segment;
      targetSegments.push(unescape(segment));
      return (
        (targetSegments.length <= MAX_SEGMENT_COUNT && newNames.get(targetSegments.join("/"))) || segment
      );
    });
    const anchors = anchorChanges.get(targetSegments.join("/").replace(/^\/\.trama\//, ""));
    const fragment = anchor === undefined ? "" : `#${anchors?.get(unescape(anchor).toLowerCase()) ?? anchor}`;
    return newSegments.join("/") + query + fragment;
  }

  return (path: string, markdown: string): string => {
    let [result, copiedLength] = ["", 0];
    for (const { indices } of maskLiterals(markdown).matchAll(CODE_SPAN_OR_LINK)) {
      const range = indices!.groups!.destination;
      if (!range) continue;
      result += markdown.slice(copiedLength, range[0]) + rewriteDestination(path, markdown.slice(...range));
      copiedLength = range[1];
    }
    return result + markdown.slice(copiedLength);
  };
}
