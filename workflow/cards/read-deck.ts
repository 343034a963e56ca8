import type { Progress } from "../progress.ts";
import type { Entry } from "../store/list-files.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { CardKind } from "./card.ts";
import { readCard, type ReadCard } from "./card-format.ts";
import { CARD_KINDS, isCardPath, listingOf } from "./card-kinds.ts";
import { deckOf, type Deck } from "./deck.ts";

/** Only the cards that changed since the last run are parsed. */
export function readDeck<Kind extends CardKind>(
  snapshot: Snapshot,
  kind: Kind,
  onProgress?: Progress,
): Deck<Kind> {
  const [folder, depth] = listingOf(kind);
  // What cannot be listed may hide a card, so it is reported as one.
  const entries = snapshot
    .list(folder, depth)
    .filter(
      ({ path, file }) =>
        isCardPath(kind, path) ||
        (folder === CARD_KINDS[kind].folder &&
          typeof file !== "string" &&
          "reason" in file &&
          path.split("/").length <= 3),
    );
  const cache = snapshot.cache<ReadCard>(`${kind}-cards`, 1, entries);
  const read = (entry: Entry, index: number): ReadCard =>
    cache.get(entry, () => {
      onProgress?.(`Reading ${folder}`, index, entries.length);
      return readCard(kind, snapshot.contentOf(entry));
    });
  return deckOf(
    kind,
    entries.map((entry, index) => [entry.path, read(entry, index)]),
  );
}
