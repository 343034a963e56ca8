import { CompletionItemKind as Kind } from "vscode-languageserver";
import type { Machine } from "../../compiler/document.ts";
import { ownerOf, type DeclaredEvent, type Model } from "../../compiler/model.ts";
import { offerOfNames, restOfName, type Choice, type Cursor, type Offer } from "./cursor.ts";

const EVENT = /^[-*][ \t]+(`?)([\w.-]*)$/;
const ARROW = /^[-*][ \t]+`[^`]+`[ \t]*(-{0,2})$/;
const TARGET = /^[-*][ \t]+`[^`]+`[ \t]*(?:→|--?>)([ \t]*)([^:]*)$/;
const CLAUSE_START = /(?:^[-*][^:]*:|^[ \t]|[;,.]|\band|\bthen)[ \t]*(?<![^\s:])(e[a-z]*)?$/i;
const EMISSION = /\bemits +(?:`?[\w.-]+`?(?: *,| +and| +or|, +and|, +or) +)*(`?)([\w-]+\.)?(\w*)$/i;

export const describeEvent =
  ({ owner, index }: DeclaredEvent) =>
  (): string =>
    owner.document().events[index]!.description;

/** Actors first, then the Machine's neighbours in its Feature, then the rest. */
function ownersNear(model: Model, { role }: Machine): string[] {
  const neighbours = role.kind === "machine" ? (model.features.get(role.feature)?.machines ?? []) : [];
  return [
    ...new Set([
      ...model.actors.keys(),
      ...neighbours.map((machine) => machine.role.id),
      ...model.machines.keys(),
    ]),
  ];
}

function eventOffer(
  { file: { model }, after }: Cursor,
  machine: Machine,
  tick: string,
  typed: string,
): Offer {
  const word = /^[\w.-]*/.exec(after)![0];
  const isName =
    after[word.length] === "`" ||
    [typed + word, `${machine.id}.${typed}${word}`].some((ref) => model.events.has(ref));
  const [rest = "", arrow] =
    (isName || word === "" ? /^[\w.-]*`?([ \t]*(?:→|--?>))?/.exec(after) : null) ?? [];
  const open = tick ? "" : "`";
  const event = (label: string, declared: DeclaredEvent): Choice => ({
    label,
    kind: Kind.Event,
    text: `${open}${label}\`${arrow ? " →" : " → "}`,
    describe: describeEvent(declared),
    leadsOn: !arrow,
  });
  const eventsOf = (id: string): DeclaredEvent[] =>
    (ownerOf(model, id)?.outline.events ?? []).map(([name]) => model.events.get(`${id}.${name}`)!);
  function* choices(): Iterable<Choice> {
    const owners = typed.includes(".")
      ? [typed.split(".")[0]!]
      : ownersNear(model, machine).filter((id) => id !== machine.id);
    if (!typed.includes(".")) {
      for (const id of owners) {
        const owner = ownerOf(model, id)!;
        if (owner.outline.events.length === 0) continue;
        // Whatever follows the cursor stays, so that a closing backtick is there for the Event.
        yield {
          label: id,
          kind: Kind.Module,
          text: `${open}${id}.$0${rest.replace(/^[\w.-]*/, "")}`,
          detail: owner.role.kind === "actor" ? "Actor" : "Machine",
          leadsOn: true,
          isSnippet: true,
        };
      }
      for (const own of eventsOf(machine.id)) yield event(own.ref.slice(machine.id.length + 1), own);
    }
    for (const id of owners) for (const declared of eventsOf(id)) yield event(declared.ref, declared);
  }
  return { typed, replacesAfter: rest.length, choices: choices() };
}

function targetOffer(
  { after }: Cursor,
  { states }: Machine,
  typed: string,
  lead: string,
  filterLead = "",
): Offer {
  const choices = states
    .filter(({ name }) => name !== "")
    .map(({ name, description, final, parent }): Choice => ({
      label: name,
      kind: Kind.EnumMember,
      text: lead + name,
      filterText: filterLead + name,
      detail: [final && "final", states[parent] && `inside ${states[parent].name}`]
        .filter(Boolean)
        .join(", "),
      describe: () => description,
    }));
  return offerOfNames(typed, after, choices);
}

/** On the line of a Transition, however little of it is there yet. */
export function transitionOffer(cursor: Cursor, machine: Machine): Offer | undefined {
  const { before, after, isAsked, line } = cursor;
  const [, tick, event] = EVENT.exec(before) ?? [];
  if (event !== undefined) return tick || isAsked ? eventOffer(cursor, machine, tick!, event) : undefined;
  const [, gap, target] = TARGET.exec(before) ?? [];
  if (target !== undefined) return targetOffer(cursor, machine, target, gap ? "" : " ");
  const dashes = ARROW.exec(before)?.[1];
  if (dashes !== undefined && after.trim() === "")
    return targetOffer(cursor, machine, dashes, before.endsWith(` ${dashes}`) ? "→ " : " → ", dashes);

  const isInProse = machine.transitions.some(
    ({ eventRange, proseRange }) => eventRange.line <= line && line <= (proseRange ?? eventRange).endLine,
  );
  if (!isInProse) return undefined;
  const [, opener, owner = "", emission] = EMISSION.exec(before.slice(-300)) ?? [];
  if (emission !== undefined && (owner === "" || owner === `${machine.id}.`)) {
    const choices = machine.events.map(({ name, description }): Choice => ({
      label: name,
      kind: Kind.Event,
      text: `${opener ? "" : "`"}${owner}${name}\``,
      filterText: owner + name,
      describe: () => description,
    }));
    const restOfSpan = opener ? /^\w*`/.exec(after)?.[0].length : undefined;
    return {
      typed: owner + emission,
      replacesAfter:
        restOfSpan ??
        restOfName(
          emission,
          after,
          choices.map(({ label }) => label),
        ),
      choices,
    };
  }
  const verb = isAsked ? CLAUSE_START.exec(before.slice(-300)) : null;
  return verb
    ? {
        typed: verb[1] ?? "",
        choices: [
          {
            label: "emits",
            kind: Kind.Keyword,
            text: `${before.endsWith(":") ? " " : ""}emits `,
            leadsOn: true,
          },
        ],
      }
    : undefined;
}
