import { MarkupKind, type Hover, type Position } from "vscode-languageserver";
import { receiversOf, type Model } from "../compiler/model.ts";
import type { Element } from "../compiler/resolve.ts";
import { code, codeList } from "../compiler/wording.ts";
import { eventDetails, eventView, stateView } from "../workflow/views/model-views.ts";
import { sectionsFor, sectionView } from "../workflow/views/requirement-views.ts";
import { elementAt } from "./navigation.ts";
import type { OpenFile } from "./open-file.ts";
import { toLspRange } from "./positions.ts";

const MOST_ITEMS = 10;
const LONGEST_PROSE = 1500;

/** A user's prose loads no image and renders no HTML. */
export function safeProse(prose: string): string {
  const cut =
    prose.length > LONGEST_PROSE
      ? `${prose.slice(0, LONGEST_PROSE).replace(/[\ud800-\udbff]$/, "")}…`
      : prose;
  return cut
    .replaceAll("![", "!\u200b[")
    .replace(/(`[^`\n]*`)|</g, (match, span: string | undefined) => span ?? `\\${match}`);
}

const listed = (title: string, items: readonly string[]): string =>
  items.length === 0
    ? ""
    : [
        title,
        ...items.slice(0, MOST_ITEMS).map((item) => `- ${item}`),
        ...(items.length > MOST_ITEMS ? [`- and ${items.length - MOST_ITEMS} more`] : []),
      ].join("\n");

function aboutEvent(model: Model, event: Extract<Element, { kind: "event" }>): string[] {
  const { description, bound, reason, receivers } = eventView(model, event);
  const few = receiversOf(model, event).length <= MOST_ITEMS;
  const where = few
    ? eventDetails(model, event).receivers.map(
        ({ machine, state, target }) => `${code(`${machine}/${state}`)} → ${code(target)}`,
      )
    : receivers.map(code);
  return [
    `**Event** ${code(event.ref)}`,
    safeProse(description),
    `${bound ? "Bound" : "Free"}: ${reason}.`,
    listed("Received by:", where) || "No Transition is on it.",
  ];
}

function about(model: Model, element: Element): string[] {
  if (element.kind === "event") return aboutEvent(model, element);
  if (element.kind === "feature") {
    const { source, machines } = element.feature;
    return [
      `**Feature** ${code(element.ref)}`,
      safeProse(source?.document().description ?? ""),
      listed(
        "Machines:",
        machines.map(({ role }) => code(role.id)),
      ),
    ];
  }
  if ("state" in element) {
    const { name, description, initial, final, parent, outgoing } = stateView(
      element.owner.document(),
      element.state,
    );
    const notes = [
      initial && "initial",
      final && "final",
      parent !== null && `inside ${code(parent)}`,
    ].filter(Boolean);
    const exits = outgoing.map(
      ({ from, event, target, exact }) =>
        `${code(event)} → ${code(target)}${from === name ? "" : ` (from ${code(from)})`}, ${exact ? "exact" : "conditional"}`,
    );
    return [
      `**State** ${code(element.ref)}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`,
      safeProse(description),
      listed("Exits:", exits),
    ];
  }
  const { description, events } = element.owner.document();
  const emits = events.length > 0 ? `Emits ${codeList(events.map(({ name }) => name))}.` : "";
  return [
    `**${element.kind === "actor" ? "Actor" : "Machine"}** ${code(element.ref)}`,
    safeProse(description),
    emits,
  ];
}

/** `General` applies everywhere, so it is only named. */
function requirementsOn(model: Model, element: Element): string[] {
  const sections = sectionsFor(model, element).applying;
  const general = sections.filter((section) => !section.element).map(({ ref }) => ref);
  const specific = sections
    .filter((section) => section.element)
    .slice(0, MOST_ITEMS)
    .map(sectionView);
  if (sections.length === 0) return [];
  return [
    "---",
    ...specific.map(({ ref, text }) => `${code(ref)}\n\n${safeProse(text)}`),
    general.length > 0 ? `${specific.length > 0 ? "Also" : "Requirements"}: ${codeList(general)}` : "",
  ];
}

export function hover(file: OpenFile, position: Position): Hover | undefined {
  const found = elementAt(file, position);
  if (!found) return undefined;
  const value = [...about(file.model, found.element), ...requirementsOn(file.model, found.element)]
    .filter(Boolean)
    .join("\n\n");
  return { contents: { kind: MarkupKind.Markdown, value }, range: toLspRange(found.occurrence.range) };
}
