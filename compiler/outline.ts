import type { Range } from "../language/range.ts";
import { NONE, type Graph, type TransitionKind } from "./analysis/graph.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { endOf, type Document, type Machine, type NeverRule, type Written } from "./document.ts";
import { findIgnores, type Ignore } from "./ignores.ts";

/**
 * All that linking and the whole-System analysis need from one file, and no prose. It depends on that
 * file alone, so it can be cached. Thousands are loaded on every call, so the long lists are kept as text
 * and unpacked for as long as they are needed.
 */
export interface Outline {
  readonly title: string;
  /** What the file's own rules found, before any `trama-ignore` is applied. */
  readonly diagnostics: readonly Diagnostic[];
  /** None of those is an error. */
  readonly isSound: boolean;
  /** Its elements are unknown, so references into it cannot be judged. */
  readonly isOpaque: boolean;
  readonly unread: readonly string[];
  readonly ignores: readonly Ignore[];
  readonly events: readonly EventOutline[];
  readonly stateCount: number;
  readonly transitionCount: number;
  /** Read with `stateNames`, `usesOf` and `graphOf`. */
  readonly packed: readonly [states: string, uses: string, graph: string];
  /** The titles of Requirement sections. */
  readonly sections: readonly Written[];
  readonly rules: readonly NeverRule[];
  /** It has a top-level final State. */
  readonly hasEnd: boolean;
}

export type EventOutline = readonly [name: string, isBound: boolean, line: number, column: number];

export const rangeOfEvent = ([name, , line, column]: EventOutline): Range => ({
  line,
  column,
  endLine: line,
  endColumn: column + name.length,
});

export const stateNames = ({ stateCount, packed }: Outline): string[] =>
  stateCount > 0 ? packed[0].split("\r") : [];

export const usesOf = ({ transitionCount, packed }: Outline): string[] =>
  transitionCount > 0 ? packed[1].split(" ") : [];

type PackedGraph = [number, number[], number[], number[], number[], TransitionKind[], number[], number[]];

export function graphOf({ packed }: Outline): Graph {
  const [start, parents, firstExit, enters, triggers, kinds, firstEmission, emissions] = JSON.parse(
    packed[2],
  ) as PackedGraph;
  return { start, parents, firstExit, enters, triggers, kinds, firstEmission, emissions };
}

function pack(machine: Machine | undefined): Outline["packed"] {
  if (!machine) return ["", "", `[${NONE},[],[0],[],[],[],[0],[]]`];
  const { start, parents, firstExit, enters, triggers, kinds, firstEmission, emissions } = machine.graph;
  const names: string[] = [];
  for (let index = 0; index < machine.states.length; index++) names.push(machine.states[index]!.name);
  const graph = JSON.stringify([
    start,
    parents,
    firstExit,
    enters,
    triggers,
    kinds,
    firstEmission,
    emissions,
  ]);
  return [names.join("\r"), machine.uses.join(" "), graph];
}

const NOTHING: readonly never[] = [];

/** Without a document, the outline is opaque. */
export function outlineOf(document: Document | undefined, diagnostics: readonly Diagnostic[]): Outline {
  const machine = document?.kind === "machine" ? document : undefined;
  const owner = document?.kind === "actor" ? document : machine;
  return {
    title: document?.title?.text ?? "",
    diagnostics,
    isSound: !diagnostics.some(({ severity }) => severity === "error"),
    isOpaque: !document,
    unread: owner?.unread ?? NOTHING,
    ignores: document ? findIgnores(document) : NOTHING,
    stateCount: machine?.states.length ?? 0,
    transitionCount: machine?.transitions.length ?? 0,
    events:
      owner?.events.map(({ name, binding, range }) => [
        name,
        binding === "bound",
        range.line,
        range.column,
      ]) ?? NOTHING,
    packed: pack(machine),
    rules: document?.kind === "page" ? document.rules : NOTHING,
    hasEnd: machine !== undefined && endOf(machine) !== undefined,
    sections:
      document?.kind === "requirement"
        ? document.sections.map(({ text, range }) => ({ text, range }))
        : NOTHING,
  };
}
