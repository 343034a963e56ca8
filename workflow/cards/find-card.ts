import { nearestName } from "../../compiler/nearest-name.ts";
import { code, codeList, didYouMean } from "../../compiler/wording.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { idInName, isSameId, type Card, type CardKind } from "./card.ts";
import { CARD_KINDS, nameOf } from "./card-kinds.ts";
import type { Deck } from "./deck.ts";

/** A shorter prefix could be a slip that happens to fit one card. */
const SHORTEST_PREFIX = 2;

/** The card that an argument names: its short number, its ID, its file's name, or the start of its ID. */
export function findCard<Kind extends CardKind>(
  project: Project,
  kind: Kind,
  argument: string,
  deck: Deck<Kind> = project.deck(kind),
): Card<Kind> {
  const { noun, list } = CARD_KINDS[kind];
  const name = argument
    .trim()
    .replace(/[\\/](?:(?:proposal|mission)\.md)?$/, "")
    .split(/[\\/]/)
    .at(-1)!
    .toLowerCase();
  const numbered = project.numbering.idFor(kind, name);
  const id = numbered ?? (/^\d+$/.test(name) ? name : (idInName(name) ?? name));
  const card = deck.get(id);
  if (card) return card;

  const broken = deck.broken.find((other) => isSameId(other.id, id) || nameOf(kind, other.path) === name);
  if (broken)
    refuse(
      broken.code,
      `${code(`${broken.path}:${broken.line}`)} cannot be used. ${broken.message}`,
      "Correct the file by hand.",
    );
  if (numbered)
    refuse(
      `unknown-${kind}`,
      `${noun} ${name.toUpperCase()} is gone.`,
      `\`trama ${list}\` shows those that are left.`,
    );

  // `T3` and `12` are never taken for the start of an ID: they would silently become another card.
  const isPrefix = name.length >= SHORTEST_PREFIX && !/^[ptd]?\d+$/.test(name);
  const matches = isPrefix
    ? deck.cards.filter((other) => other.id.startsWith(name) && !/^\d+$/.test(other.id))
    : [];
  if (matches.length === 1) return matches[0]!;
  if (matches.length > 1)
    refuse(
      "ambiguous-card",
      `${code(argument)} begins several IDs: ${codeList(matches.map((match) => match.id))}.`,
      "Give more of the ID.",
    );
  const nearest =
    name.length > 4
      ? nearestName(
          name,
          deck.cards.map((other) => other.id),
        )
      : undefined;
  return refuse(
    `unknown-${kind}`,
    `There is no ${noun} ${code(argument)}.`,
    didYouMean(nearest, `\`trama ${list}\` shows them.`),
  );
}

/** How a message names a card. */
export const labelOf = (project: Project, card: Pick<Card, "kind" | "id">): string =>
  project.numbering.of(card) ?? card.id;

/** What every answer says of a card. */
export const cardView = (project: Project, card: Pick<Card, "kind" | "id" | "title" | "path">) => ({
  id: card.id,
  number: project.numbering.of(card),
  title: card.title,
  path: card.path,
});
