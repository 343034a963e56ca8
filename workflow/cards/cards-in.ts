import type { Content } from "../../compiler/document.ts";
import type { Model } from "../../compiler/model.ts";
import { readCard } from "./card-format.ts";
import { SPECS_FILE } from "./card-refs.ts";
import type { Cards } from "./card-rules.ts";
import { isCardPath } from "./card-kinds.ts";
import { deckOf } from "./deck.ts";

/** The cards among files that are not on disk, given by path below `.trama/`. */
export function cardsIn(files: ReadonlyMap<string, Content | null>, model: Model): Cards {
  const present = [...files].flatMap(([path, content]) =>
    content === null ? [] : [[`.trama/${path}`, content] as const],
  );
  return {
    model,
    hasSpecs: () => files.has(SPECS_FILE),
    deck: (kind) =>
      deckOf(
        kind,
        present
          .filter(([path]) => isCardPath(kind, path))
          .map(([path, content]) => [path, readCard(kind, content)]),
      ),
    textOf: (path) =>
      [files.get(path.slice(".trama/".length))].find((content) => typeof content === "string"),
  };
}
