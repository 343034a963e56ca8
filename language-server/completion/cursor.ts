import type { CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { fold } from "../../compiler/names.ts";
import type { OpenFile } from "../open-file.ts";

const LONGEST_REST = 300;

export interface Cursor {
  readonly file: OpenFile;
  /** Counted from 1. */
  readonly line: number;
  /** The line's text on either side. */
  readonly before: string;
  readonly after: string;
  /** The user asked, and did not merely type a character that brings up the list. */
  readonly isAsked: boolean;
}

export interface Choice {
  readonly label: string;
  readonly kind: CompletionItemKind;
  /** By default, the label. */
  readonly text?: string;
  readonly detail?: string;
  /** Called only for the choices that are shown. */
  readonly describe?: () => string;
  readonly isSnippet?: boolean;
  /** What it inserts calls for another choice at once. */
  readonly leadsOn?: boolean;
  readonly filterText?: CompletionItem["filterText"];
}

/** The choices at a cursor, best first. They replace `typed` before it and `replacesAfter` characters after it. */
export interface Offer {
  readonly typed: string;
  readonly replacesAfter?: number;
  readonly choices: Iterable<Choice>;
}

/** How much of the text after the cursor is the rest of one of these names. All other text there stays. */
export function restOfName(typed: string, after: string, names: readonly string[]): number {
  const keyOf = (name: string): string => fold(name).trim().replace(/\s+/g, " ");
  const keys = new Set(names.map(keyOf));
  const ends = [...after.slice(0, LONGEST_REST).matchAll(/[\p{L}\p{N}\p{M}_]+(?:-[\p{L}\p{N}]+)*|\S/gu)].map(
    ({ 0: word, index }) => index + word.length,
  );
  return ends.findLast((end) => keys.has(keyOf(typed + after.slice(0, end)))) ?? 0;
}

/** An offer whose choices are also the names that may stand at the cursor already. */
export function offerOfNames(typed: string, after: string, offered: Iterable<Choice>): Offer {
  const choices = [...offered];
  const names = after.trim() === "" ? [] : choices.map(({ label }) => label);
  return { typed, replacesAfter: restOfName(typed, after, names), choices };
}
