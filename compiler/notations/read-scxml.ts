import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import { code } from "../wording.ts";
import {
  addState,
  COMMENTS_DROPPED,
  DEEPEST_CHART,
  emptyChart,
  formatUnguardedProse,
  type Arrow,
  type Chart,
  type ChartFault,
  type ChartState,
} from "./chart.ts";

const STATE_TAGS = ["state", "parallel", "final"];
const STATE_ATTRIBUTES = ["id", "initial", "trama:name"];
const TRANSITION_ATTRIBUTES = ["event", "cond", "target", "type", "trama:prose"];
const COMPLETION_EVENT_PREFIX = "done.state.";

const tagOf = ({ name }: XmlElement): string => name.replace(/^.*:/, "");
const childrenOf = (element: XmlElement): XmlElement[] =>
  element.children.filter((child) => child instanceof XmlElement);
const wordsOf = (text: string | undefined): string[] => text?.match(/\S+/g) ?? [];
/** The text directly inside `element`, without that of its child elements. */
const getOwnText = (element: XmlElement): string =>
  element.children
    .map((child) => (child instanceof XmlText ? child.text : " "))
    .join("")
    .trim();
const childTarget = (element: XmlElement | undefined): string | undefined =>
  element && childrenOf(element).find((child) => tagOf(child) === "transition")?.attributes.target;

/** `a` stands for `a` and for `a.b`; so do `a.` and `a.*`. */
const stemOf = (descriptor: string): string => descriptor.replace(/\.?\*$|\.$/, "");

interface ScxmlArrow extends Omit<Arrow, "prose"> {
  readonly element: XmlElement;
}

const isGuarded = ({ element }: ScxmlArrow): boolean =>
  (element.attributes.cond?.trim() ?? "true") !== "true";

/**
 * The arrows that SCXML takes when the `cond` of each earlier one on their Event is false. `otherwise` yields to
 * every other exit of the leaf, so it does not apply where the State or an ancestor has a second unguarded arrow.
 */
function findElseBranches(arrows: readonly ScxmlArrow[]): Set<ScxmlArrow> {
  const elseBranches = new Set<ScxmlArrow>();
  for (const arrowsOnEvent of Map.groupBy(arrows, ({ event }) => event).values()) {
    const unguarded = Map.groupBy(
      arrowsOnEvent.filter((arrow) => !isGuarded(arrow)),
      ({ from }) => from,
    );
    const hasUnguardedArrow = (state: ChartState | undefined): boolean =>
      state !== undefined && (unguarded.has(state) || hasUnguardedArrow(state.parent));
    for (const [state, [first]] of Map.groupBy(arrowsOnEvent, ({ from }) => from)) {
      const [fallback, ...duplicates] = unguarded.get(state) ?? [];
      if (fallback && fallback !== first && duplicates.length === 0 && !hasUnguardedArrow(state.parent))
        elseBranches.add(fallback);
    }
  }
  return elseBranches;
}

function formatProse(arrow: ScxmlArrow, isElseBranch: boolean): string {
  const { cond, "trama:prose": exportedProse } = arrow.element.attributes;
  const action = getOwnText(arrow.element);
  return exportedProse !== undefined || isGuarded(arrow)
    ? [exportedProse ?? cond, action].filter(Boolean).join("; ")
    : formatUnguardedProse(action, isElseBranch);
}

class ScxmlReader {
  readonly chart = emptyChart();
  fault: { message: string; element: XmlElement } | undefined;
  private readonly elements = new Map<ChartState | undefined, XmlElement>();
  private readonly histories = new Map<
    string,
    { parent: ChartState | undefined; target: string | undefined }
  >();
  private readonly transitions: [from: ChartState, element: XmlElement][] = [];

  constructor(root: XmlElement) {
    this.chart.title = root.attributes.name ?? "";
    this.readChildren(root, undefined, 0);
    const children = Map.groupBy([...this.chart.states.values()], ({ parent }) => parent);
    for (const [parent, siblings] of children) this.markInitial(parent, siblings);
    const events = new Set(
      this.transitions.flatMap(([, { attributes }]) => wordsOf(attributes.event).map(stemOf)),
    );
    const byStem = Map.groupBy(
      [...events].filter(Boolean).flatMap((event) =>
        ["", ...event.split(".").map((_, at, parts) => parts.slice(0, at + 1).join("."))].map((stem) => ({
          stem,
          event,
        })),
      ),
      ({ stem }) => stem,
    );
    const unguarded = new Map<ChartState, Set<string>>();
    const arrows: ScxmlArrow[] = [];
    for (const [from, element] of this.transitions) {
      for (const arrow of this.arrowsOf(
        from,
        element,
        (stem) => byStem.get(stem)?.map(({ event }) => event) ?? ["any"],
      )) {
        const own = unguarded.get(from) ?? unguarded.set(from, new Set()).get(from)!;
        if (own.has(arrow.event))
          this.differs(
            `In ${code(from.name)}, SCXML takes the first Transition on ${code(arrow.event || "no event")}. The Model may take any.`,
          );
        if (!isGuarded(arrow)) own.add(arrow.event);
        arrows.push(arrow);
      }
    }
    // In Trama's own export, `trama:prose` already says `otherwise` wherever the Model did.
    const elseBranches = findElseBranches("xmlns:trama" in root.attributes ? [] : arrows);
    for (const arrow of arrows)
      this.chart.arrows.push({ ...arrow, prose: formatProse(arrow, elseBranches.has(arrow)) });
    const triggers = Map.groupBy(this.chart.arrows, ({ from }) => from);
    for (const [state, own] of unguarded)
      for (let outer = state.parent; outer; outer = outer.parent)
        for (const { event } of triggers.get(outer) ?? [])
          if (own.has(event))
            this.differs(
              `In SCXML, the Transition of ${code(state.name)} on ${code(event || "no event")} hides that of ${code(outer.name)}. The Model may take either.`,
            );
  }

  private differs(sentence: string): void {
    this.chart.dropped.push(sentence);
  }

  private reportUnknownAttributes(
    { attributes }: XmlElement,
    expected: readonly string[],
    owner: string,
  ): void {
    for (const name of Object.keys(attributes))
      if (!expected.includes(name) && !name.startsWith("xmlns"))
        this.differs(`${owner} has the attribute ${code(name)}, which is left out.`);
  }

  private readChildren(element: XmlElement, parent: ChartState | undefined, depth: number): void {
    this.elements.set(parent, element);
    if (depth > DEEPEST_CHART)
      return void (this.fault ??= { message: `States nest more than ${DEEPEST_CHART} deep`, element });
    const text = getOwnText(element);
    if (text !== "") (parent ?? this.chart).notes.push(text);
    for (const child of childrenOf(element)) {
      const tag = tagOf(child);
      const { id = `State ${this.chart.states.size + 1}`, "trama:name": name = id } = child.attributes;
      const where = code(parent?.name ?? "the document");
      if (
        (tag === "initial" || tag === "history") &&
        (child.text.trim() !== "" ||
          childrenOf(child).some((transition) => childrenOf(transition).length > 0))
      )
        this.differs(`The actions in ${code(`<${tag}>`)} of ${where} are left out.`);
      if (STATE_TAGS.includes(tag)) {
        this.reportUnknownAttributes(child, STATE_ATTRIBUTES, code(name));
        if (this.chart.states.has(id))
          this.fault ??= { message: `Two States have the ID ${code(id)}`, element: child };
        const state = addState(this.chart, id, name, parent);
        state.isFinal = tag === "final";
        if (tag === "parallel")
          this.differs(
            `The regions of ${code(name)} are parallel, but a Machine is in one of them at a time. Give each a Machine of its own.`,
          );
        this.readChildren(child, state, depth + 1);
      } else if (tag === "transition" && parent) this.transitions.push([parent, child]);
      else if (tag === "history") {
        this.histories.set(id, { parent, target: wordsOf(childTarget(child))[0] });
        this.differs(
          `The history ${code(id)} of ${where} remembers nothing: what leads to it enters its default State.`,
        );
      } else if (tag !== "initial") {
        this.differs(`${code(`<${tag}>`)} in ${where} is not carried out.`);
        if (child.text.trim() !== "") (parent ?? this.chart).notes.push(`${tag}: ${child.text}`);
      }
    }
  }

  private find(id: string, element: XmlElement): ChartState | undefined {
    const history = this.histories.get(id);
    const state = history
      ? (this.chart.states.get(history.target ?? "") ?? history.parent)
      : this.chart.states.get(id);
    if (!state) this.fault ??= { message: `There is no State with the ID ${code(id)}`, element };
    return state;
  }

  /** Outer States come first, so an `initial` that names a State deep inside has marked the way to it already. */
  private markInitial(parent: ChartState | undefined, siblings: readonly ChartState[]): void {
    const element = this.elements.get(parent)!;
    const [id] = wordsOf(
      element.attributes.initial ??
        childTarget(childrenOf(element).find((child) => tagOf(child) === "initial")),
    );
    const way: ChartState[] = [];
    for (
      let state = id === undefined ? undefined : this.find(id, element);
      state && state !== parent;
      state = state.parent
    )
      way.push(state);
    const isInside = way.length > 0 && way.at(-1)!.parent === parent;
    const own = isInside ? way : siblings.slice(0, 1);
    const marked = siblings.find(({ isInitial }) => isInitial);
    if (!marked) for (const state of own) state.isInitial = true;
    else if (marked !== own.at(-1))
      this.differs(
        `${code(parent!.name)} is always entered in ${code(marked.name)}, and not only at the start.`,
      );
  }

  private arrowsOf(
    from: ChartState,
    element: XmlElement,
    eventsOf: (stem: string) => string[],
  ): ScxmlArrow[] {
    const { event, target } = element.attributes;
    const [first, ...others] = wordsOf(target);
    const to = first === undefined ? from : this.find(first, element);
    const descriptors = wordsOf(event).map(stemOf);
    const where = `A Transition of ${code(from.name)}`;
    this.reportUnknownAttributes(element, TRANSITION_ATTRIBUTES, where);
    if (others.length > 0) this.differs(`${where} has several targets, and keeps only ${code(first!)}.`);
    if (
      first === undefined &&
      childrenOf(this.elements.get(from)!).some((child) => STATE_TAGS.includes(tagOf(child)))
    )
      this.differs(`${where} has no target. In the Model it enters that State afresh.`);
    if (descriptors.length === 0)
      this.differs(`${where} is taken without an event. In the Model it waits for one.`);
    if (descriptors.includes(""))
      this.differs(`${where} is on any event. In the Model it is on those that the document names.`);
    if (childrenOf(element).length > 0 && !("trama:prose" in element.attributes))
      this.differs(`The actions in a Transition of ${code(from.name)} are left out.`);
    const events = descriptors.length === 0 ? [""] : [...new Set(descriptors.flatMap(eventsOf))];
    return to
      ? events.map((name) => ({
          from,
          to,
          event: name,
          element,
          completedState: this.findCompletedState(name),
        }))
      : [];
  }

  /** The State whose completion raises `event`. Any other event that the processor raises is listed. */
  private findCompletedState(event: string): ChartState | undefined {
    const state = event.startsWith(COMPLETION_EVENT_PREFIX)
      ? this.chart.states.get(event.slice(COMPLETION_EVENT_PREFIX.length))
      : undefined;
    if (
      !state &&
      /^(?:done\.(?:state|invoke)|error\.(?:execution|communication|platform))(?:\.|$)/.test(event)
    )
      this.differs(`The SCXML processor raises ${code(event)}. In the Model it can occur at any time.`);
    return state;
  }
}

/** Nothing outside the text is read, and no entity but XML's own five is expanded. */
export function readScxml(text: string): Chart | ChartFault {
  try {
    const root = parseXml(text, { includeOffsets: true }).root!;
    const reader = tagOf(root) === "scxml" ? new ScxmlReader(root) : undefined;
    if (text.includes("<!--")) reader?.chart.dropped.push(COMMENTS_DROPPED);
    const { message, element } = reader
      ? (reader.fault ?? {})
      : { message: "Its root is not `<scxml>`", element: root };
    return element
      ? { fault: message!, line: text.slice(0, element.start).split("\n").length }
      : reader!.chart;
  } catch (error) {
    if (error instanceof RangeError) return { fault: "Its elements nest too deep", line: 1 };
    if (!(error instanceof XmlError)) throw error;
    return { fault: error.message.replace(/ \(line \d[^]*/, ""), line: error.line };
  }
}
