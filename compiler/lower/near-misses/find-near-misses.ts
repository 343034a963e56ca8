import type * as ast from "../../../language/generated/ast.ts";
import type { SyntaxTree } from "../../../language/parse.ts";
import type { Remark } from "../../../language/remark.ts";
import { Lines } from "../../../language/text-edits.ts";
import { NONE } from "../../analysis/graph.ts";
import { stateKey } from "../../names.ts";
import { createSuggester } from "../../nearest-name.ts";
import type { StateParts } from "../lower-states.ts";
import type { MachineContext } from "./machine-context.ts";
import { EMISSION_VERB, findDetachedClause, findNearClauses, findStateAction } from "./near-clauses.ts";
import {
  findNearEventHeadings,
  findNearMarker,
  findNearSectionHeadings,
  findNearStateHeadings,
} from "./near-headings.ts";
import { findNearTransition } from "./near-transitions.ts";
import { mayHaveEventOrArrow, MAY_HAVE_HEADING } from "./prefilters.ts";
import { listProseLines, type ProseLine } from "./prose-lines.ts";

// A near miss is prose that was probably meant as structure. Only the runs of prose that pass a prefilter are
// split into lines.

const MIN_MISSPELLED_LENGTH = 4;

type ProseNode = ast.File | ast.StatesSection | ast.EventsSection | ast.Event | ast.RequirementSection;

const listLinesOfNode = (tree: SyntaxTree, node: ProseNode): ProseLine[] =>
  listProseLines(node.prose!, tree.rangeOf(node, "PROSE"));

function createContext(id: string, parts: StateParts, text: string): MachineContext {
  const { states, transitions, graph, names } = parts;
  const suggest = createSuggester();
  let lines: Lines | undefined;
  return {
    id,
    states,
    transitions,
    graph,
    names,
    getLines: () => (lines ??= new Lines(text)),
    findMisspelledEvent(name) {
      const nearest =
        name.length < MIN_MISSPELLED_LENGTH ? undefined : suggest(name, () => names.events.keys());
      return nearest !== undefined && Math.abs(nearest.length - name.length) <= 1 ? nearest : undefined;
    },
  };
}

function addStateProseRemarks(
  context: MachineContext,
  state: number,
  runs: ProseLine[][],
  remarks: Remark[],
): void {
  const { transitions, graph } = context;
  let nextIndex = graph.firstExit[state]!;
  for (const lines of runs) {
    const firstIndex = nextIndex;
    const firstLine = lines[0]?.range.line ?? 0;
    while (nextIndex < graph.firstExit[state + 1]! && transitions[nextIndex]!.eventRange.line < firstLine)
      nextIndex++;
    const previous = nextIndex > firstIndex ? transitions[nextIndex - 1] : undefined;
    for (const line of lines) {
      const remark =
        findNearTransition(context, line, state, true) ??
        (previous && line === lines[0] ? findDetachedClause(context, previous, line) : undefined) ??
        findStateAction(context, state, line);
      if (remark) remarks.push(remark);
    }
  }
}

/** Adds the near misses of a Machine to `remarks`, apart from those of `addOwnerNearMisses`. */
export function addMachineNearMisses(
  tree: SyntaxTree,
  file: ast.MachineFile,
  text: string,
  id: string,
  parts: StateParts,
  remarks: Remark[],
): void {
  const { nodes, states, transitions, graph } = parts;
  let cachedContext: MachineContext | undefined;
  const getContext = (): MachineContext => (cachedContext ??= createContext(id, parts, text));
  const addTransitionRemarks = (lines: ProseLine[], state: number, isInStatesSection: boolean): void => {
    for (const line of lines) {
      const remark = findNearTransition(getContext(), line, state, isInStatesSection);
      if (remark) remarks.push(remark);
    }
  };
  const checkProseOutsideStates = (node: ProseNode): void => {
    if (node.prose !== undefined && mayHaveEventOrArrow(node.prose))
      addTransitionRemarks(listLinesOfNode(tree, node), NONE, node.$type === "StatesSection");
  };

  checkProseOutsideStates(file);
  for (const section of file.sections) {
    if (section.$type !== "UnknownSection") checkProseOutsideStates(section);
    if (section.$type === "EventsSection") for (const event of section.events) checkProseOutsideStates(event);
  }

  if (!parts.mayHaveNearMiss) return;
  const unknownTargetKeys = graph.enters.includes(NONE)
    ? new Set(transitions.flatMap(({ target, targetName }) => (target === NONE ? stateKey(targetName) : [])))
    : undefined;

  for (let state = 0, index = 0; state < nodes.length; state++) {
    const node = nodes[state]!;
    const marker = findNearMarker(states[state]!);
    if (marker) remarks.push(marker);

    let needsLines = unknownTargetKeys !== undefined;
    for (const run of node.prose) needsLines ||= mayHaveEventOrArrow(run);
    if (needsLines) {
      const ranges = tree.listRanges(node, "PROSE", node.prose.length);
      const runs = node.prose.map((run, runIndex) => listProseLines(run, ranges[runIndex]!));
      addStateProseRemarks(getContext(), state, runs, remarks);
      if (unknownTargetKeys)
        for (const remark of findNearStateHeadings(runs.flat(), unknownTargetKeys)) remarks.push(remark);
    }

    for (const { prose } of node.transitions) {
      const transition = transitions[index++]!;
      if (prose === undefined) continue;
      const { eventRange, proseRange } = transition;
      if (proseRange!.endLine > eventRange.line && mayHaveEventOrArrow(prose)) {
        const lines = listProseLines(prose, proseRange!).filter(({ range }) => range.line > eventRange.line);
        addTransitionRemarks(lines, state, true);
      }
      if (parts.names.events.size > 0 && EMISSION_VERB.test(prose))
        for (const remark of findNearClauses(getContext(), transition, prose)) remarks.push(remark);
    }
  }
}

/** Adds the near misses in the `## Events` sections of an Actor or a Machine to `remarks`. */
export function addOwnerNearMisses(
  tree: SyntaxTree,
  file: ast.ActorFile | ast.MachineFile,
  remarks: Remark[],
): void {
  for (const section of file.sections) {
    if (section.$type === "EventsSection" && section.prose !== undefined)
      for (const remark of findNearEventHeadings(listLinesOfNode(tree, section))) remarks.push(remark);
  }
}

export function addRequirementNearMisses(
  tree: SyntaxTree,
  file: ast.RequirementFile,
  remarks: Remark[],
): void {
  for (const node of [file, ...file.sections]) {
    if (node.prose !== undefined && MAY_HAVE_HEADING.test(node.prose))
      for (const remark of findNearSectionHeadings(listLinesOfNode(tree, node))) remarks.push(remark);
  }
}
