import { code } from "../compiler/wording.ts";
import { slugOf, type Card, type CardKind } from "./cards/card.ts";
import { editFields, newCardText, type FieldEdits } from "./cards/card-format.ts";
import { CARD_KINDS } from "./cards/card-kinds.ts";
import type { LocalState } from "./local-state.ts";
import type { Context } from "./operation.ts";
import { refuse } from "./refusal.ts";
import type { Write } from "./store/write.ts";

export type NewCard = Pick<Card, "kind" | "id" | "path" | "title">;

/** A clock that has run ahead of ours by less than this is our own, from cards made in one go. */
const SAME_SITTING_MS = 60_000;

/** Gathers an operation's intended writes. Each sees those before it, so two may touch one file. */
export class Changes {
  readonly context: Context;

  private readonly texts = new Map<string, Write["text"]>();
  private readonly states = new Map<LocalState<unknown>, unknown>();
  private lastCreated = 0;

  constructor(context: Context) {
    this.context = context;
  }

  put(...writes: readonly Write[]): void {
    for (const { path, text } of writes) this.texts.set(path, text);
  }

  /** The time for a new card: now, but after each of `others`, so that cards keep the order in which they were made. */
  createdAfter(others: readonly Card[]): string {
    const { now } = this.context;
    const newest = Date.parse(others.at(-1)?.fields.created ?? "");
    this.lastCreated = Math.max(now, this.lastCreated + 1, newest < now + SAME_SITTING_MS ? newest + 1 : 0);
    return new Date(this.lastCreated).toISOString();
  }

  /** In `folder`, a card is not on the Board and gets no number. */
  create(kind: CardKind, title: string, fields: FieldEdits, body: string, folder?: string): NewCard {
    const id = this.context.newId();
    const name = `${folder ?? CARD_KINDS[kind].folder}/${id}-${slugOf(title)}`;
    const { ownFile } = CARD_KINDS[kind];
    const card = { kind, id, title, path: ownFile ? `${name}/${ownFile}` : `${name}.md` };
    this.put({ path: card.path, text: newCardText(fields, title, body) });
    if (folder === undefined) this.context.project.numbering.assign(card);
    return card;
  }

  rewrite({ path }: Pick<Card, "path">, change: (text: string) => string): void {
    const text = this.texts.get(path);
    this.put({
      path,
      text: change(typeof text === "string" ? text : this.context.project.cardText({ path })),
    });
  }

  edit(card: Pick<Card, "path">, fields: FieldEdits): void {
    const hint = "Write it as one `key: value` a line, without anchors.";
    this.rewrite(
      card,
      (text) =>
        editFields(text, fields) ??
        refuse(
          "broken-card",
          `The front matter of ${code(card.path)} cannot be changed field by field.`,
          hint,
        ),
    );
  }

  update<Value>(state: LocalState<Value>, change: (value: Value) => Value): void {
    const old = this.states.has(state)
      ? (this.states.get(state) as Value)
      : state.read(this.context.project.files);
    const value = change(old);
    this.states.set(state, value);
    if (JSON.stringify(value) !== JSON.stringify(old)) this.put(state.write(value));
  }

  get writes(): Write[] {
    return [...this.texts].map(([path, text]) => ({ path, text }));
  }
}
