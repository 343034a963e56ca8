import { byPlace, type Diagnostic } from "../../compiler/diagnostic.ts";
import { createSuggester } from "../../compiler/nearest-name.ts";
import { defineRule, runRules, WHOLE_FILE, type Finding } from "../../compiler/rule.ts";
import { code, didYouMean } from "../../compiler/wording.ts";
import { FILE_START } from "../../language/range.ts";
import type { BrokenCard, CardKind } from "./card.ts";
import { CARD_KINDS } from "./card-kinds.ts";
import { placeRefs } from "./card-format.ts";
import { resolveCardRef, type World } from "./card-refs.ts";
import { openWork, type Deck } from "./deck.ts";

export interface Cards extends World {
  deck<Kind extends CardKind>(kind: Kind): Deck<Kind>;
  /** By path in the project. */
  textOf(path: string): string | undefined;
}

const KINDS = Object.keys(CARD_KINDS) as CardKind[];
const belowTrama = (path: string): string => path.slice(".trama/".length);
const taskWith = (yaml: string): string => `---\n${yaml}\n---\n# Show the due date\n`;

function* faults(cards: Cards, wanted: BrokenCard["code"], hint: string): Generator<Finding, void> {
  for (const card of KINDS.flatMap((kind) => cards.deck(kind).broken)) {
    const { id, path, line, message, range, suggestion } = card;
    if (card.code === wanted)
      yield {
        subject: { range: range ?? { ...FILE_START, line, endLine: line }, ref: id ?? undefined },
        path: belowTrama(path),
        message: `This card is left out. ${message}`,
        hint: didYouMean(suggestion, hint),
        suggestion,
      };
  }
}

const duplicateCard = defineRule<Cards>({
  code: "duplicate-card",
  severity: "error",
  summary: "Two cards of one kind have the same ID.",
  explanation:
    "Other cards refer to a card by its ID, so neither of the two can be used. The usual cause is a copied file.",
  example: () => ({
    "tasks/k3v9x2ab-due-date.md": taskWith("technical: true"),
    "tasks/k3v9x2ab-copy.md": taskWith("technical: true"),
  }),
  check: (cards) => faults(cards, "duplicate-card", "Delete one, or change the ID at the start of its name."),
});

const brokenCard = defineRule<Cards>({
  code: "broken-card",
  severity: "warning",
  summary: "A card cannot be read.",
  explanation:
    "It is left off the Board, and a Mission with such a record is not `verified`. While a Drift cannot be read, agents get no Task that it may block.",
  example: () => ({ "tasks/k3v9x2ab-due-date.md": taskWith("column: someday") }),
  check: (cards) => faults(cards, "broken-card", "Correct the file by hand."),
});

const ignoredField = defineRule<Cards>({
  code: "ignored-field",
  severity: "warning",
  summary: "A card has a key or a value that resembles a known one, and is not read as that.",
  explanation:
    "Until it is corrected, such a Task is not given to an agent, and such a Proposal cannot be approved. An open Drift whose `refs` or `origin` is affected may block any Task, so agents get none. Keys that resemble no known key are yours, and are not reported.",
  example: () => ({ "tasks/k3v9x2ab-due-date.md": taskWith("status: done\ntechnical: true") }),
  *check(cards) {
    for (const kind of KINDS)
      for (const { id, path, ignoredFields = [] } of cards.deck(kind).cards)
        for (const { range, message, hint, suggestion } of ignoredFields)
          yield { subject: { range, ref: id }, path: belowTrama(path), message, hint, suggestion };
  },
});

const danglingRef = defineRule<Cards>({
  code: "dangling-ref",
  severity: "warning",
  summary: "An unfinished Task or an open Drift refers to something that is gone.",
  explanation: "The agent that takes the card would get a brief with a hole in it.",
  example: () => ({ "tasks/k3v9x2ab-due-date.md": taskWith("refs:\n  - member.RETURNED") }),
  *check(cards) {
    const suggest = createSuggester();
    const sound = new Set<string>();
    for (const { kind, id, path, fields } of openWork(cards)) {
      for (const ref of fields.refs) {
        const fault = sound.has(ref) ? undefined : resolveCardRef(cards, ref);
        if (fault?.kind !== "unresolved" || fault.isInDoubt) {
          sound.add(ref);
          continue;
        }
        const place = placeRefs(cards.textOf(path) ?? "").find(({ text }) => text === ref);
        const nearest = suggest(fault.name, fault.known);
        const suggestion = nearest && fault.with(nearest);
        yield {
          subject: {
            range: (place ?? WHOLE_FILE).range,
            ref: id,
          },
          path: belowTrama(path),
          message: `This ${CARD_KINDS[kind].noun} refers to ${code(ref)}, which is gone.`,
          hint: didYouMean(suggestion, "Correct its `refs`, or close it."),
          suggestion,
        };
      }
    }
  },
});

export const cardRules = [duplicateCard, brokenCard, ignoredField, danglingRef];

export function checkCards(cards: Cards): Diagnostic[] {
  const found: Diagnostic[] = [];
  runRules(cardRules, cards, "", found);
  return found.sort(byPlace);
}
