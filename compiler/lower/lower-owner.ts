import type * as ast from "../../language/generated/ast.ts";
import type { SyntaxTree } from "../../language/parse.ts";
import { tidyName } from "../../language/tidy.ts";
import type { Event, Section } from "../document.ts";
import { isEventName, stateKey, toEventName } from "../names.ts";
import { joinProse } from "./lower-head.ts";

export type DraftEvent = Omit<Event, "binding"> & { binding: Event["binding"] };

export interface OwnerParts {
  readonly description: string;
  readonly sections: Section[];
  readonly events: DraftEvent[];
  readonly unread: string[];
}

const HEADING = /^ {0,3}#{3,6}[ \t]+([^(\n]+)/gm;

/** What Actors and Machines have in common. */
export function lowerOwner(tree: SyntaxTree, file: ast.ActorFile | ast.MachineFile, id: string): OwnerParts {
  const prose = [file.preamble ?? "", file.prose ?? ""];
  const sections: Section[] = [];
  const events: DraftEvent[] = [];
  const unread: string[] = [];

  for (const section of file.sections) {
    const text = tidyName(section.title);
    if (section.$type === "UnknownSection") {
      sections.push({ kind: "unknown", text, range: tree.rangeOf(section, "UNKNOWN_HEADING") });
      addHeadings(`### ${text}\n${tree.tidy(section.prose ?? "")}`, unread);
      continue;
    }
    prose.push(section.prose ?? "");
    if (section.$type === "StatesSection") {
      sections.push({ kind: "states", text, range: tree.rangeOf(section, "STATES_HEADING") });
      continue;
    }
    sections.push({ kind: "events", text, range: tree.rangeOf(section, "EVENTS_HEADING") });
    for (const event of section.events) {
      const name = tidyName(event.name);
      if (!isEventName(name)) unread.push(stateKey(toEventName(name.replace(`${id}.`, ""))));
      const description = tree.tidy(event.prose ?? "");
      const range = tree.rangeOf(event, "EVENT_NAME");
      events.push({ ref: `${id}.${name}`, name, description, binding: "no-clause", range });
    }
  }
  return { description: joinProse(tree, prose), sections, events, unread };
}

function addHeadings(text: string, unread: string[]): void {
  for (const [, name = ""] of text.matchAll(HEADING)) unread.push(stateKey(tidyName(name.trim())));
}
