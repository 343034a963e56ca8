import type * as ast from "../../language/generated/ast.ts";
import type { SyntaxTree } from "../../language/parse.ts";
import { onOneLine, tidyName } from "../../language/tidy.ts";
import { NONE } from "../analysis/graph.ts";
import type { Machine, MalformedTransition, State, Transition } from "../document.ts";
import { LONGEST_STATE_NAME, stateKey, stripEmphasis } from "../names.ts";
import { buildGraph } from "./build-graph.ts";
import { bindEvents, lowerClauses, mayNameEvent, NO_CLAUSES } from "./lower-clauses.ts";
import { joinProse } from "./lower-head.ts";
import type { OwnerParts } from "./lower-owner.ts";
import {
  formatTransition,
  parseLooseTransition,
  type MachineNames,
} from "./near-misses/parse-loose-transition.ts";
import { mayHaveEmitVerb, mayHaveEventOrArrow, mayHaveMarker } from "./near-misses/prefilters.ts";
import { containsComment } from "./near-misses/prose-lines.ts";

export interface StateParts extends Pick<Machine, "states" | "transitions" | "malformed" | "uses" | "graph"> {
  /** The syntax node of each State. */
  readonly nodes: readonly ast.State[];
  readonly names: MachineNames;
  /** False if neither a State nor a Transition has text that `addMachineNearMisses` could report. */
  readonly mayHaveNearMiss: boolean;
}

const MARKER = /^\( ?(initial|final) ?\)$/i;

/** Flattens the States into file order and resolves targets. Also settles which of the Events are bound. */
export function lowerStates(
  tree: SyntaxTree,
  file: ast.MachineFile,
  id: string,
  owner: OwnerParts,
): StateParts {
  const states: State[] = [];
  const nodes: ast.State[] = [];
  // Holds each name as written beside its key, since most targets are spelled as their State is.
  const indexes = new Map<string, number>();

  let mayHaveNearMiss = false;

  const addState = (node: ast.State, parent: number): number => {
    const index = states.length;
    // Every finding in a State quotes its name, so one that is too long is kept just long enough to be reported.
    const name = stripEmphasis(tidyName(node.name)).slice(0, LONGEST_STATE_NAME + 1);
    const markerText = node.marker === undefined ? undefined : tidyName(node.marker);
    const marker = markerText && MARKER.exec(markerText)?.[1]?.toLowerCase();
    const unknownMarker =
      markerText && !marker ? { text: markerText, range: tree.rangeOf(node, "MARKER") } : undefined;
    const key = stateKey(name);
    const namesake = indexes.get(key) ?? NONE;
    if (namesake === NONE) indexes.set(key, index).set(name, index);
    if (unknownMarker)
      owner.unread.push(stateKey(`${name} ${unknownMarker.text}`), stateKey(name + unknownMarker.text));

    const children: number[] = [];
    const description = joinProse(tree, node.prose);
    mayHaveNearMiss ||= mayHaveEventOrArrow(description) || mayHaveMarker(key);
    nodes.push(node);
    states.push({
      ref: `${id}/${name}`,
      name,
      description,
      initial: marker === "initial",
      final: marker === "final",
      unknownMarker,
      parent,
      children,
      namesake,
      range: tree.rangeOf(node, "STATE_NAME"),
    });
    for (let childIndex = 0; childIndex < node.children.length; childIndex++)
      children.push(addState(node.children[childIndex]!, index));
    return index;
  };
  for (const section of file.sections) {
    if (section.$type === "StatesSection") for (const node of section.states) addState(node, NONE);
  }

  const events = new Map<string, number>();
  for (let index = 0; index < owner.events.length; index++) events.set(owner.events[index]!.name, index);
  const names = { states: indexes, events };
  const transitions: Transition[] = [];
  const malformed: MalformedTransition[] = [];
  const otherProse: string[] = [];

  const addTransition = (node: ast.Transition, source: number): void => {
    const { prose } = node;
    const event = node.event.$refText;
    const written = node.target.$refText;
    const exact = indexes.get(written);
    const targetName = exact === undefined ? stripEmphasis(tidyName(written)) : written;
    const proseRange = prose === undefined ? undefined : tree.rangeOf(node, "TRANSITION_PROSE");
    const clauses =
      prose && mayNameEvent(prose) ? lowerClauses(prose, proseRange!, id, events, otherProse) : NO_CLAUSES;
    if (prose !== undefined)
      mayHaveNearMiss ||=
        (clauses.length === 0 && mayHaveEmitVerb(prose)) ||
        ((proseRange!.column === 1 || proseRange!.endLine > proseRange!.line) && mayHaveEventOrArrow(prose));
    transitions.push({
      source,
      event: event.includes(".") ? event : `${id}.${event}`,
      eventRange: tree.rangeOf(node, "EVENT_REFERENCE"),
      target: exact ?? indexes.get(stateKey(targetName)) ?? NONE,
      targetName,
      targetRange: tree.rangeOf(node, "TARGET"),
      prose: prose === undefined ? "" : onOneLine(tree.tidy(prose)),
      proseRange,
      clauses,
    });
  };
  for (let source = 0; source < nodes.length; source++) {
    const state = nodes[source]!;
    for (let index = 0; index < state.transitions.length; index++)
      addTransition(state.transitions[index]!, source);
    if (state.malformed.length === 0) continue;
    for (const node of state.malformed) {
      const loose = containsComment(node.text) ? undefined : parseLooseTransition(node.text, names);
      malformed.push({
        text: tidyName(node.text),
        range: tree.rangeOf(node, "MALFORMED_TRANSITION"),
        replacement:
          loose && (loose.source ?? source) === source
            ? formatTransition(loose.event, states[loose.target]!.name, loose.prose)
            : undefined,
      });
    }
  }
  const { uses, graph } = buildGraph(states, transitions);
  const hasMention = bindEvents(owner.events, events, graph.emissions, otherProse, id);
  mayHaveNearMiss ||= hasMention || graph.enters.includes(NONE);
  return { states, transitions, malformed, uses, graph, nodes, names, mayHaveNearMiss };
}
