import type { Range } from "../language/range.ts";
import type { Diagnostic } from "./diagnostic.ts";
import type { Document, Page } from "./document.ts";
import { headingsIn, type HeadingLine } from "./headings-in.ts";
import { code } from "./wording.ts";

/** A `<!-- trama-ignore KIND: reason -->` comment. */
export interface Ignore {
  readonly kind: string;
  readonly range: Range;
  /** The State, Event or `never` rule that it stands under, if any. */
  readonly subject: string | undefined;
  /** The lines of that element, its sub-States included. */
  readonly firstLine: number;
  readonly lastLine: number;
}

/** The subject of a finding or a comment that is about a `never` rule. */
export const formatRuleRef = (stateRefs: readonly string[]): string =>
  `never ${stateRefs.map(code).join(" and ")}`;

export const isRuleRef = (subject: string | undefined): boolean => subject?.startsWith("never `") === true;

const KINDS = /trama-ignore[\s:]*((?:\w|-(?!->)|, *)*)/;

/** A rule that was read as prose has no reference, so a comment under it does not silence the rule before it. */
const listRuleLines = ({ rules, remarks }: Page): HeadingLine[] =>
  [
    ...rules.map(({ range, states }) => ({
      line: range.line,
      ref: formatRuleRef(states.map(({ text }) => text)),
      span: 1,
    })),
    ...remarks
      .filter(({ kind }) => kind === "ignored-rule")
      .map(({ range }) => ({ line: range.line, span: 1 })),
  ].sort((first, second) => first.line - second.line);

export function findIgnores(document: Document): Ignore[] {
  if (document.remarks.length === 0) return [];
  const comments = document.remarks.filter(({ kind }) => kind === "ignore-comment");
  const headings = document.kind === "page" ? listRuleLines(document) : headingsIn(document);
  let next = 0;
  return comments.flatMap(({ text, range }) => {
    while (next < headings.length && headings[next]!.line <= range.line) next++;
    const { ref, line = 0, span = 1 } = headings[next - 1] ?? {};
    const lastLine = ref ? (headings[next - 1 + span]?.line ?? Number.MAX_SAFE_INTEGER) - 1 : -1;
    const kinds = KINDS.exec(text)![1]!.toLowerCase().split(/, */);
    return kinds.map((kind) => ({ kind, range, subject: ref, firstLine: line, lastLine }));
  });
}

/**
 * Splits one file's warnings, given in line order, into those that stay and the ignores that silenced
 * any. Elements nest, so the ignores in force at a line form a stack.
 */
export function applyIgnores(
  warnings: readonly Diagnostic[],
  ignores: readonly Ignore[],
): { kept: Diagnostic[]; used: Set<Ignore> } {
  const inForce = new Map<string, Ignore[]>();
  const used = new Set<Ignore>();
  let next = 0;
  const kept = warnings.filter(({ code, range: { line } }) => {
    for (let ignore; (ignore = ignores[next]) && ignore.firstLine <= line; next++) {
      (inForce.get(ignore.kind) ?? inForce.set(ignore.kind, []).get(ignore.kind)!).push(ignore);
    }
    const stack = inForce.get(code) ?? [];
    while (stack.length > 0 && stack.at(-1)!.lastLine < line) stack.pop();
    if (stack.length > 0) used.add(stack.at(-1)!);
    return stack.length === 0;
  });
  return { kept, used };
}
