import type { Range } from "../language/range.ts";
import type { Remark } from "../language/remark.ts";
import { NONE, type Graph } from "./analysis/graph.ts";
import type { Role } from "./role.ts";

// One lowered file: plain data that survives JSON, mistakes included. States, Transitions and Events
// are in file order and refer to each other by index.

export type Document = Page | Actor | Machine | RequirementFile;

/** What a file holds: its text, or why there is none. */
export type Content = string | Unreadable;

export interface Unreadable {
  readonly reason:
    | "too-large"
    | "binary"
    | "not-utf8"
    | "link-loop"
    | "link-outside"
    | "broken-link"
    | "denied"
    | "not-a-file";
}

export interface FileContent {
  readonly path: string;
  readonly role: Role;
  readonly content: Content;
}

export interface Written {
  readonly text: string;
  readonly range: Range;
}

export interface Head {
  /** Below `.trama/`. */
  readonly path: string;
  readonly role: Role;
  readonly title: Written | undefined;
  readonly description: string;
  readonly remarks: readonly Remark[];
}

/** `system.md` or a `feature.md`. */
export interface Page extends Head {
  readonly kind: "page";
  readonly rules: readonly NeverRule[];
}

/** States that must never all be active while the System is at rest. */
export interface NeverRule {
  readonly range: Range;
  readonly states: readonly Written[];
  readonly prose: string;
}

export interface Owner extends Head {
  readonly id: string;
  readonly sections: readonly Section[];
  readonly events: readonly Event[];
  /** Keys of names that a reported mistake hides. A reference to one is not a second mistake. */
  readonly unread: readonly string[];
}

export interface Section extends Written {
  readonly kind: "states" | "events" | "unknown";
}

export interface Actor extends Owner {
  readonly kind: "actor";
}

export interface Machine extends Owner {
  readonly kind: "machine";
  readonly states: readonly State[];
  readonly transitions: readonly Transition[];
  readonly malformed: readonly MalformedTransition[];
  /** The references of the Events that it reacts to, in order of first use. */
  readonly uses: readonly string[];
  readonly graph: Graph;
}

export interface State {
  readonly ref: string;
  readonly name: string;
  readonly description: string;
  readonly initial: boolean;
  readonly final: boolean;
  /** Text in parentheses that is neither marker. */
  readonly unknownMarker: Written | undefined;
  /** `NONE` at the top level. */
  readonly parent: number;
  readonly children: readonly number[];
  /** The earlier State of the same name, or `NONE`. */
  readonly namesake: number;
  readonly range: Range;
}

export interface Transition {
  readonly source: number;
  /** Always with its owner: `member.RETURN`. */
  readonly event: string;
  readonly eventRange: Range;
  /** `NONE` when no State has `targetName`. */
  readonly target: number;
  readonly targetName: string;
  readonly targetRange: Range;
  readonly prose: string;
  readonly proseRange: Range | undefined;
  readonly clauses: readonly Clause[];
}

export interface MalformedTransition extends Written {
  /** The Transition that was probably meant, without its bullet. */
  readonly replacement: string | undefined;
}

export interface Clause {
  /** Written with `or`: taking the Transition emits one of the Events, not all. */
  readonly oneOf: boolean;
  readonly emissions: readonly Emission[];
}

export interface Emission extends Written {
  /** `NONE` for a name in a code span that the Machine does not declare. */
  readonly event: number;
}

export interface Event {
  readonly ref: string;
  readonly name: string;
  readonly description: string;
  /** `bound`: only clauses emit it. It is free when no clause names it, or when prose also mentions it. */
  readonly binding: "bound" | "no-clause" | "mentioned";
  readonly range: Range;
}

/** An `area.md` or a fragment. Its `description` is the prose before the first section. */
export interface RequirementFile extends Head {
  readonly kind: "requirement";
  /** The `description` of the front matter: when an agent should read this file. */
  readonly purpose: string;
  readonly frontMatterFault: Written | undefined;
  readonly proseRange: Range | undefined;
  readonly sections: readonly RequirementSection[];
  readonly bytes: number;
}

export interface RequirementSection extends Written {
  readonly general: boolean;
  readonly prose: string;
}

/** All the Transitions that one State declares on one Event share a reference. */
export const transitionRef = ({ states }: Machine, { source, event }: Transition): string =>
  `${states[source]!.ref}/${event}`;

/** The first top-level final State. */
export function endOf({ states }: Machine): State | undefined {
  return states.find(({ final, parent }) => final && parent === NONE);
}
