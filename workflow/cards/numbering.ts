import * as z from "zod/mini";
import { localState } from "../local-state.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { Write } from "../store/write.ts";
import { idKey, isLive, type Card, type CardKind } from "./card.ts";

const LETTERS: Partial<Record<CardKind, string>> = { proposal: "P", task: "T", drift: "D" };

/** By letter, the IDs in the order in which they were numbered. None is ever removed, so no number is used twice. */
const NUMBERS = localState("numbers", () => z.record(z.string(), z.array(z.string())), {});

/** The short numbers of live cards. Those given out here hold once `writes` are made. */
export class Numbering {
  private readonly files: Snapshot;
  private readonly cardsOf: (kind: CardKind) => readonly Card[];
  /** False where nothing can be written: a number that will be forgotten is not shown. */
  private readonly mayAssign: boolean;

  private ids: Record<string, string[]> | undefined;
  private readonly numbers = new Map<CardKind, Map<string, number>>();
  private isChanged = false;

  constructor(files: Snapshot, cardsOf: (kind: CardKind) => readonly Card[], mayAssign: boolean) {
    this.files = files;
    this.cardsOf = cardsOf;
    this.mayAssign = mayAssign;
  }

  of({ kind, id }: Pick<Card, "kind" | "id">): string | null {
    const number = this.numbersOf(kind).get(idKey(id));
    return number === undefined ? null : `${LETTERS[kind]!}${number}`;
  }

  /** The ID that a short number of this kind stands for. */
  idFor(kind: CardKind, shortNumber: string): string | undefined {
    const [, letter, digits] = /^([a-z])(\d+)$/i.exec(shortNumber) ?? [];
    if (letter === undefined || letter.toUpperCase() !== LETTERS[kind]) return undefined;
    this.numbersOf(kind);
    return this.listOf(letter.toUpperCase())[Number(digits) - 1];
  }

  assign({ kind, id }: Pick<Card, "kind" | "id">): void {
    const letter = LETTERS[kind];
    const numbers = this.numbersOf(kind);
    if (letter === undefined || !this.mayAssign || numbers.has(idKey(id))) return;
    numbers.set(idKey(id), this.listOf(letter).push(idKey(id)));
    this.isChanged = true;
  }

  writes(): Write[] {
    return this.isChanged ? [NUMBERS.write(this.ids!)] : [];
  }

  private listOf(letter: string): string[] {
    return ((this.ids ??= { ...NUMBERS.read(this.files) })[letter] ??= []);
  }

  private numbersOf(kind: CardKind): Map<string, number> {
    if (!this.numbers.has(kind)) {
      const letter = LETTERS[kind];
      this.numbers.set(kind, new Map(letter ? this.listOf(letter).map((id, index) => [id, index + 1]) : []));
      for (const card of this.cardsOf(kind)) if (isLive(card)) this.assign(card);
    }
    return this.numbers.get(kind)!;
  }
}
