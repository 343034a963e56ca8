import { stateKey } from "./names.ts";

// References as text. Cards outlive the elements that they name, so none of this needs a Model.

export interface ReferenceParts {
  /** For an Area, or a section in it. */
  readonly area?: string;
  /** The Feature, Machine or Actor; for a section, `General`. */
  readonly id?: string;
  readonly state?: string;
  /** With its owner. Alone it is an Event; with a State, a Transition. */
  readonly event?: string;
}

export function splitReference(written: string): ReferenceParts {
  const ref = written.normalize().trim();
  const [, area, title] = /^requirements\/([^#]*)(?:#([^]*))?$/.exec(ref) ?? [];
  if (area !== undefined) {
    if (title === undefined) return { area };
    return title.toLowerCase() === "general" ? { area, id: "General" } : { ...splitElement(title), area };
  }
  return splitElement(ref);
}

function splitElement(ref: string): ReferenceParts {
  const [id = "", state, ...rest] = ref.split("/").map((part) => part.trim().replace(/\s+/g, " "));
  if (state === undefined) return id.includes(".") ? { event: id } : { id };
  const event = rest.join("/");
  return rest.length === 0
    ? { id, state }
    : { id, state, event: event.includes(".") ? event : `${id}.${event}` };
}

export function joinReference({ area, id, state, event }: ReferenceParts): string {
  const element = [id, state, event].filter((part) => part !== undefined).join("/");
  return area === undefined ? element : `requirements/${area}${element && `#${element}`}`;
}

/** Equal for all the spellings of one reference. */
export function referenceKey(ref: string): string {
  const parts = splitReference(ref);
  return joinReference(parts.state === undefined ? parts : { ...parts, state: stateKey(parts.state) });
}

/** The new ID, State name or Event name, by the key of the element's old reference. */
export type Renames = ReadonlyMap<string, string>;

/** The reference as it reads after the renames. */
export function carry(ref: string, renames: Renames): string {
  if (renames.size === 0) return ref;
  const { area, id, state, event } = splitReference(ref);
  const [owner = "", name = ""] = event?.split(".") ?? [];
  const carried = joinReference({
    area,
    id: id && (renames.get(id) ?? id),
    state: state && (renames.get(`${id!}/${stateKey(state)}`) ?? state),
    event: event && `${renames.get(owner) ?? owner}.${renames.get(event) ?? name}`,
  });
  return carried === joinReference({ area, id, state, event }) ? ref : carried;
}
