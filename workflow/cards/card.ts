import { compareText } from "../../compiler/diagnostic.ts";
import { fold } from "../../compiler/names.ts";
import type { Range } from "../../language/range.ts";
import type { CardFields } from "./card-schemas.ts";
import type { NearMiss } from "./near-misses.ts";

export type CardKind = keyof CardFields;

export interface IgnoredField extends Omit<NearMiss, "key" | "part"> {
  readonly range: Range;
}

export interface Card<Kind extends CardKind = CardKind> {
  readonly kind: Kind;
  readonly id: string;
  /** Relative to the project. */
  readonly path: string;
  readonly title: string;
  readonly fields: CardFields[Kind];
  readonly ignoredFields?: readonly IgnoredField[] | undefined;
}

export type Task = Card<"task">;
export type Drift = Card<"drift">;
export type Proposal = Card<"proposal">;

export interface BrokenCard {
  readonly code: "broken-card" | "duplicate-card";
  readonly id: string | null;
  readonly path: string;
  readonly line: number;
  readonly message: string;
  /** The key or value that is invalid, and text that probably belongs there. */
  readonly range?: Range;
  readonly suggestion?: string | undefined;
}

/** The ID at the start of a card's file or folder name. */
export const idInName = (name: string): string | undefined =>
  /^([a-z0-9]{8}|\d{4,})(?:-|\.md$|$)/.exec(name)?.[1];

/** Equal for `0012` and `12`, which are one numbered card. */
export const idKey = (id: string): string =>
  id.startsWith("0") && /^\d+$/.test(id) ? id.replace(/^0+(?=.)/, "") : id;

export const isSameId = (a: string | null, b: string): boolean => a !== null && idKey(a) === idKey(b);

const LONGEST_SLUG = 40;

export const slugOf = (title: string): string =>
  fold(title)
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "")
    .slice(0, LONGEST_SLUG)
    .replace(/-$/, "") || "untitled";

const numberOf = ({ id, fields }: Card): number =>
  fields.created === null && /^\d+$/.test(id) ? Number(id) : Number.MAX_VALUE;

/** Numbered cards first, then by creation, then by ID. */
export const byAge = (a: Card, b: Card): number =>
  numberOf(a) - numberOf(b) ||
  compareText(a.fields.created ?? "", b.fields.created ?? "") ||
  compareText(a.id, b.id);

export const isUndecided = ({ fields: { status } }: Proposal): boolean =>
  status === "draft" || status === "open";

/** On the Board. */
export function isLive(card: Card): boolean {
  const { fields } = card;
  return (
    card.kind === "task" || ("status" in fields && (fields.status === "draft" || fields.status === "open"))
  );
}
