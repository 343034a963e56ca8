import { FRONT_MATTER } from "../../language/line-shapes.ts";
import { readFrontMatter } from "../front-matter.ts";
import { code } from "../wording.ts";
import {
  addState,
  COMMENTS_DROPPED,
  emptyChart,
  formatUnguardedProse,
  isInside,
  type Arrow,
  type Chart,
  type ChartFault,
  type ChartState,
} from "./chart.ts";
import { parseMermaid, type Statement } from "./mermaid-grammar.ts";

const EDGE = "[*]";

const TYPES: Partial<Record<string, (name: string) => string>> = {
  choice: (name) => `The choice ${name} is an ordinary State, which an Event has to leave.`,
  fork: (name) => `The fork ${name} is an ordinary State: the Machine takes one of its branches, not all.`,
  join: (name) => `The join ${name} is an ordinary State, which waits for no other branch.`,
};

/** An arrow from or to `[*]`. */
interface EdgeArrow {
  readonly scope: ChartState | undefined;
  readonly state: ChartState;
  readonly label: string;
}

const EVENT_WITH_GUARD = /^([a-z][a-z0-9-]*\.[A-Z][A-Z0-9_]*|[A-Z][A-Z0-9_]*)(?: \[([^]*)\])?$/;
const ELSE_GUARD = /\[ ?(?:else|otherwise) ?\] ?|^(?:else|otherwise)\b ?(?=$|\/)/i;
const GUARD = /\[|\b(?:if|unless|when)\b/i;

/** A label is often `event [guard] / action`. Without the event, it is UML's completion transition. */
function arrowOf(from: ChartState, to: ChartState, label: string): Arrow {
  const [, ref, prose = ""] = EVENT_WITH_GUARD.exec(label) ?? [];
  if (ref) return { from, to, event: ref, prose: /^else$/i.test(prose) ? "otherwise" : prose };
  const trigger = label.split(/\[|\/ /, 1)[0]!.trim();
  const isElseBranch = ELSE_GUARD.test(label);
  const description = label.replace(ELSE_GUARD, "").trim();
  const isGuarded = !isElseBranch && GUARD.test(label.split("/ ", 1)[0]!);
  return {
    from,
    to,
    event: trigger || label,
    // The Event's declaration quotes the trigger, so a label that has nothing else needs no prose.
    prose: isGuarded ? label : formatUnguardedProse(description === trigger ? "" : description, isElseBranch),
    completedState: trigger === "" ? from : undefined,
  };
}

/** Several starts get a State to start from. So does an end that cannot simply be marked final. */
function settleEdges(chart: Chart, starts: readonly EdgeArrow[], ends: readonly EdgeArrow[]): void {
  for (const [scope, arrows] of Map.groupBy(starts, ({ scope }) => scope)) {
    const { state, label } = arrows[0]!;
    const isPlain = arrows.length === 1 && state.parent === scope;
    const start = isPlain ? state : addState(chart, `${EDGE} start ${scope?.id ?? ""}`, "Start", scope);
    start.isInitial = true;
    if (!isPlain) {
      for (const arrow of arrows) chart.arrows.push(arrowOf(start, arrow.state, arrow.label));
      chart.dropped.push(
        `The start of ${scope ? code(scope.name) : "the diagram"} is an ordinary State, \`Start\`, which an Event has to leave.`,
      );
    } else if (label) state.notes.push(`It starts with: ${label}`);
  }
  const goOn = new Set([
    ...chart.arrows.map(({ from }) => from),
    ...[...chart.states.values()].map(({ parent }) => parent),
  ]);
  const counts = Map.groupBy(ends, ({ state }) => state);
  for (const { scope, state, label } of ends) {
    state.isFinal =
      label === "" &&
      !state.isInitial &&
      !goOn.has(state) &&
      state.parent === scope &&
      counts.get(state)!.length === 1;
    if (state.isFinal) continue;
    const id = `${EDGE} end ${scope?.id ?? ""}`;
    const end = chart.states.get(id) ?? addState(chart, id, "End", scope);
    end.isFinal = true;
    chart.arrows.push(arrowOf(state, end, label));
  }
}

export function readMermaid(text: string): Chart | ChartFault {
  const [front = ""] = FRONT_MATTER.exec(text) ?? [];
  const parsed = parseMermaid(front.replace(/[^\n]/g, "") + text.slice(front.length));
  if ("fault" in parsed) return parsed;
  const chart = emptyChart();
  const matter = readFrontMatter(front.replace(/^\s*---|(?:---|\.\.\.)$/g, ""));
  if ("fields" in matter && typeof matter.fields.title === "string") chart.title = matter.fields.title;
  const starts: EdgeArrow[] = [];
  const ends: EdgeArrow[] = [];

  /** A State belongs to the first composite that names it, or to the one that declares it. */
  function mention(id: string, scope: ChartState | undefined, isDeclared = false): ChartState {
    const state = chart.states.get(id) ?? addState(chart, id, id, scope);
    if (scope && (isDeclared || !state.parent) && !isInside(scope, state) && !placed.has(state))
      state.parent = scope;
    if (isDeclared) placed.add(state);
    return state;
  }
  const placed = new Set<ChartState>();

  function read(statement: Statement, scope: ChartState | undefined): void {
    if (statement.kind === "arrow") {
      const { label } = statement;
      const [from, to] = [statement.from, statement.to].map((id) =>
        id === EDGE ? undefined : mention(id, scope),
      );
      if (label.includes("-->") && label.includes(";"))
        chart.dropped.push(`${code(label)} is read as one label. Write each arrow on its own line.`);
      if (from && to) chart.arrows.push(arrowOf(from, to, label));
      else if (from ?? to) (from ? ends : starts).push({ scope, state: (from ?? to)!, label });
      else chart.dropped.push("An arrow from `[*]` to `[*]` is left out.");
    } else if (statement.kind === "state" && statement.id !== EDGE) {
      const { id, name, text, type, body } = statement;
      const state = mention(id, scope, body !== undefined || name !== undefined);
      if (name && state.name !== id && state.name !== name) state.notes.push(state.name);
      if (name) state.name = name;
      if (text) state.notes.push(text);
      if (type)
        chart.dropped.push(TYPES[type]?.(code(id)) ?? `The type ${code(type)} of ${code(id)} is left out.`);
      for (const inner of body ?? []) read(inner, state);
    } else if (statement.kind === "state")
      chart.dropped.push("A declaration or description of `[*]` is left out.");
    else if (statement.kind === "note") {
      const isOnState = statement.id !== undefined && statement.id !== EDGE;
      (isOnState ? (chart.states.get(statement.id) ?? mention(statement.id, scope)) : chart).notes.push(
        statement.text,
      );
    } else if (statement.kind === "title") {
      if (chart.title) chart.notes.push(statement.text);
      else chart.title = statement.text;
    } else if (statement.kind === "comment") chart.dropped.push(COMMENTS_DROPPED);
    else if (statement.kind === "words")
      chart.dropped.push(
        `On line ${statement.line}, each word is a State of its own. Is an arrow, a colon or a comment mistyped?`,
      );
    else if (statement.kind === "style") chart.dropped.push("Styles and links are left out.");
    else if (statement.kind === "divider")
      chart.dropped.push(
        `The regions of ${code(scope?.name ?? "the diagram")} are concurrent, but a Machine is in one of them at a time. Give each a Machine of its own.`,
      );
  }
  for (const statement of parsed) read(statement, undefined);
  settleEdges(chart, starts, ends);
  return chart;
}
