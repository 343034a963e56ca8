import { NEAR_TRANSITION } from "../../../language/line-shapes.ts";
import type { Remark } from "../../../language/remark.ts";
import { rangeOnLine, type Lines, type TextEdit } from "../../../language/text-edits.ts";
import { NONE } from "../../analysis/graph.ts";
import { splitEvent } from "../../names.ts";
import type { MachineContext } from "./machine-context.ts";
import { formatTransition, parseLooseTransition, type LooseTransition } from "./parse-loose-transition.ts";
import { containsComment, getLinesRange, LINE_PREFIX, type ProseLine } from "./prose-lines.ts";

const DELIMITER_ROW = /^[ \t|:]*-[- \t|:]*$/;

/** Whether the line only restates a Transition that the Machine has, as a summary or an explanation does. */
function isRestatement(
  context: MachineContext,
  { source, event, target }: LooseTransition,
  enclosingState: number,
): boolean {
  const keys = (context.transitionKeys ??= new Set(
    context.transitions.flatMap((transition) =>
      [transition.event, splitEvent(transition.event)[1]].flatMap((name) => [
        `${transition.source} ${name} ${transition.target}`,
        `${NONE} ${name} ${transition.target}`,
        `${transition.source} ${name}`,
      ]),
    ),
  ));
  const state = source ?? enclosingState;
  if (state === NONE) return keys.has(`${NONE} ${event} ${target}`) || keys.has(`${target} ${event}`);
  for (let ancestor = state; ancestor !== NONE; ancestor = context.states[ancestor]!.parent)
    if (keys.has(`${ancestor} ${event} ${target}`)) return true;
  // The prose of a State may describe how it is entered.
  return source === undefined && target === state && keys.has(`${NONE} ${event} ${target}`);
}

/** Deletes a line; for the only body row of a table, also the header and the delimiter row. */
function createDeletion(lines: Lines, line: number): TextEdit {
  const isOnlyRow =
    line > 2 &&
    lines.at(line).includes("|") &&
    DELIMITER_ROW.test(lines.at(line - 1)) &&
    !lines.at(line + 1).includes("|");
  const firstLine = isOnlyRow ? line - 2 : line;
  const isWholeBlock = line < lines.count && `${lines.at(firstLine - 1)}${lines.at(line + 1)}`.trim() === "";
  return {
    range: getLinesRange(firstLine, isWholeBlock && line + 1 < lines.count ? line + 1 : line),
    text: "",
  };
}

/** Moves `item` from `line` to the end of the Transitions of `state`. */
function createMove(
  context: MachineContext,
  line: number,
  state: number,
  item: string,
): TextEdit[] | undefined {
  const lines = context.getLines();
  const { firstExit } = context.graph;
  const last =
    firstExit[state]! < firstExit[state + 1]! ? context.transitions[firstExit[state + 1]! - 1] : undefined;
  const anchorLine = (last ? (last.proseRange ?? last.targetRange) : context.states[state]!.range).endLine;
  const deletion = createDeletion(lines, line);
  const overlaps = deletion.range.line <= anchorLine && anchorLine < deletion.range.endLine;
  if (overlaps || `${lines.at(anchorLine)}${lines.at(line)}`.includes("<!--")) return undefined;
  const column = lines.at(anchorLine).length + 1;
  return [
    deletion,
    { range: rangeOnLine(anchorLine, column, column), text: `${last ? "\n" : "\n\n"}${item}` },
  ];
}

/** Checks one line of prose. `enclosingState` is `NONE` outside the States. */
export function findNearTransition(
  context: MachineContext,
  { text, range }: ProseLine,
  enclosingState: number,
  isInStatesSection: boolean,
): Remark | undefined {
  const remark = { kind: "ignored-transition", text: text.trimStart(), range } as const;
  const hasTransitionShape = isInStatesSection && NEAR_TRANSITION.test(remark.text);
  const transition = parseLooseTransition(text, context.names);
  if (!transition) return hasTransitionShape ? remark : undefined;
  if (!hasTransitionShape && isRestatement(context, transition, enclosingState)) return undefined;

  const { source = enclosingState, event, target, prose } = transition;
  const isTableRow = remark.text.replace(LINE_PREFIX, "").includes("|") && !hasTransitionShape;
  const requiredReference = hasTransitionShape || context.names.events.has(event) ? undefined : event;
  if (source === NONE || containsComment(text)) return { ...remark, requiredReference };
  const replacement = `- ${formatTransition(event, context.states[target]!.name, prose)}`;
  if (source === enclosingState && !isTableRow) return { ...remark, requiredReference, replacement };
  const edits = createMove(context, range.line, source, replacement);
  return { ...remark, requiredReference, ...(edits && { replacement, edits }) };
}
