import { compareText } from "../../compiler/diagnostic.ts";
import { code } from "../../compiler/wording.ts";
import { byAge, idInName, idKey, type BrokenCard, type Card, type CardKind } from "./card.ts";
import type { ReadCard } from "./card-format.ts";
import { nameOf } from "./card-kinds.ts";

/** All the cards of one kind. */
export interface Deck<Kind extends CardKind> {
  /** Oldest first. */
  readonly cards: readonly Card<Kind>[];
  readonly broken: readonly BrokenCard[];
  /** By path, the broken cards that parse but have an invalid name or a duplicate ID. */
  readonly excluded: ReadonlyMap<string, Card<Kind>>;
  get(id: string | null): Card<Kind> | undefined;
}

export function deckOf<Kind extends CardKind>(
  kind: Kind,
  files: readonly (readonly [path: string, read: ReadCard])[],
): Deck<Kind> {
  const broken: BrokenCard[] = [];
  const sound: Card<Kind>[] = [];
  const excluded = new Map<string, Card<Kind>>();
  for (const [path, read] of files) {
    const name = nameOf(kind, path);
    const id = (path.endsWith(".md") ? idInName(name) : undefined) ?? null;
    if ("fault" in read) {
      const { fault: message, ...details } = read;
      broken.push({ code: "broken-card", id, path, message, ...details });
      continue;
    }
    const card = { ...read, kind, id: id ?? name, path, title: read.title ?? name } as Card<Kind>;
    if (id !== null) sound.push(card);
    else {
      excluded.set(path, card);
      broken.push({ code: "broken-card", id, path, line: 1, message: "Its name is not `<id>-<slug>.md`." });
    }
  }

  const byId = new Map<string, Card<Kind>>();
  for (const [key, twins] of Map.groupBy(sound, ({ id }) => idKey(id))) {
    if (twins.length === 1) byId.set(key, twins[0]!);
    else {
      for (const [index, { id, path }] of twins.entries()) {
        excluded.set(path, twins[index]!);
        broken.push({
          code: "duplicate-card",
          id,
          path,
          line: 1,
          message: `${code(twins.at(index - 1)!.path)} has the same ID.`,
        });
      }
    }
  }
  return {
    cards: [...byId.values()].sort(byAge),
    broken: broken.sort((a, b) => compareText(a.path, b.path)),
    excluded,
    get: (id) => (id === null ? undefined : byId.get(idKey(id))),
  };
}

/** The cards that still depend on their references: unfinished Tasks and open Drifts. */
export const openWork = (cards: {
  deck<Kind extends CardKind>(kind: Kind): Deck<Kind>;
}): (Card<"task"> | Card<"drift">)[] => [
  ...cards.deck("task").cards.filter(({ fields }) => fields.column !== "done"),
  ...cards.deck("drift").cards.filter(({ fields }) => fields.status === "open"),
];
