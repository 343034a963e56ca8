import { eventNamesIn } from "../event-names.ts";
import { isEventName, stateKey, toEventName } from "../names.ts";
import { code } from "../wording.ts";
import type { Arrow, Chart, ChartState } from "./chart.ts";
import { moveCompletionArrows } from "./completion-arrows.ts";
import { inferInitialStates } from "./infer-initial-states.ts";
import { uniqueNames } from "./unique-names.ts";

/** Headings go from `###` to `######`. */
const DEEPEST = 4;
const LONGEST_NAME = 120;
const EVENT_WORDS = 6;
const SIGNS = {
  ">=": "at least",
  "<=": "at most",
  "!=": "not",
  "!": "not",
  "==": "is",
  "<": "below",
  ">": "above",
};

/** On one line, and unable to open a comment or a fence. */
const inert = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/<(?=!--)/g, "&lt;")
    .replace(/`(?=``)|~(?=~~)/g, "\\$&");

/** A paragraph that reads as nothing but prose. */
const paragraph = (text: string): string => inert(text).replace(/^(?=[#*+=>`~<-])|(?<=^\d+)(?=[.)])/, "\\");

const stateName = (text: string): string =>
  inert(text.replace(/[/:()→`]|<!--|-->/g, " "))
    .slice(0, LONGEST_NAME)
    .replace(/[\s#]+$|[\ud800-\udbff]$/g, "") || "State";

function eventName(words: string): string | undefined {
  const spelled = words.replace(
    /[<>!=]=|(?<= )[<>](?= )|[<>](?= ?\d)|!(?=\w)/g,
    (sign) => ` ${SIGNS[sign as keyof typeof SIGNS]} `,
  );
  const name = toEventName(spelled).split("_").slice(0, EVENT_WORDS).join("_");
  // Digits that are all that is left of words in another script would name nothing.
  return [words, name, /\p{L}/u.test(words) ? "" : `ON_${name}`].find(isEventName);
}

function depthOf(state: ChartState): number {
  return state.parent ? depthOf(state.parent) + 1 : 1;
}

/** Brings a chart within the Model's rules, and says what that changed. */
function settle({ states, arrows, dropped }: Chart): Map<ChartState | undefined, ChartState[]> {
  for (const state of states.values()) {
    if (depthOf(state) <= DEEPEST) continue;
    dropped.push(
      `States nest four deep at most, so ${code(state.name)} stands beside its parent, and inherits nothing from it.`,
    );
    while (depthOf(state) > DEEPEST) state.parent = state.parent!.parent;
    state.isInitial = false;
  }
  const children = Map.groupBy([...states.values()], ({ parent }) => parent);
  const sources = new Set(arrows.map(({ from }) => from));
  const inferredInitials = inferInitialStates(arrows);
  for (const [parent, siblings] of children) {
    const initial =
      siblings.find(({ isInitial }) => isInitial) ?? inferredInitials.get(parent) ?? siblings[0]!;
    if (!initial.isInitial && siblings.length > 1)
      dropped.push(
        `Nothing says where ${parent ? code(parent.name) : "the diagram"} starts, so ${code(initial.name)} is assumed to be initial.`,
      );
    siblings.sort((a, b) => Number(b === initial) - Number(a === initial));
    for (const state of siblings) {
      state.isInitial = state === initial;
      if (!state.isFinal || !(state.isInitial || children.has(state) || sources.has(state))) continue;
      dropped.push(
        `${code(state.name)} is not marked final: an initial State, or one with Transitions or sub-States, cannot be.`,
      );
      state.isFinal = false;
    }
  }
  return children;
}

/** The text of a valid Machine. An arrow whose words are one of `isKnownEvent` is on that; any other gets an Event of the Machine's own. */
export function chartToMachine(source: Chart, id: string, isKnownEvent: (ref: string) => boolean): string {
  const chart = { ...source, arrows: moveCompletionArrows(source) };
  const children = settle(chart);
  const uniqueState = uniqueNames(" ", (name) => stateKey(name.normalize()));
  const names = new Map(
    [...chart.states.values()].map((state) => [state, uniqueState(stateName(state.name))]),
  );
  const uniqueEvent = uniqueNames("_");
  const events = new Map<string, { name: string; origin: string }>();
  function eventOf({ event, to }: Arrow): string {
    if (isKnownEvent(event)) return event;
    const words = event.startsWith(`${id}.`) ? event.slice(id.length + 1) : event;
    const key = words === "" ? `\n${to.id}` : words;
    if (!events.has(key)) {
      const name = uniqueEvent(
        eventName(words) ?? eventName(`to ${names.get(to)!}`.replace(/^to \W*$/, "step"))!,
      );
      const origin =
        words === ""
          ? "The diagram gives it no name."
          : name === words
            ? ""
            : `In the diagram: ${inert(words)}`;
      events.set(key, { name, origin });
    }
    return events.get(key)!.name;
  }

  const exits = Map.groupBy(chart.arrows, ({ from }) => from);
  const section = (state: ChartState): string[] => {
    const name = names.get(state)!;
    const transitions = (exits.get(state) ?? []).map(
      (arrow) =>
        `- \`${eventOf(arrow)}\` → ${names.get(arrow.to)!}${inert(arrow.prose) && `: ${inert(arrow.prose)}`}`,
    );
    return [
      `${"#".repeat(depthOf(state) + 2)} ${name}${state.isInitial ? " (initial)" : state.isFinal ? " (final)" : ""}`,
      ...[...(name === inert(state.name) ? [] : [`In the diagram: ${state.name}`]), ...state.notes].map(
        paragraph,
      ),
      transitions.join("\n"),
      ...(children.get(state) ?? []).flatMap(section),
    ];
  };
  const states = (children.get(undefined) ?? []).flatMap(section);
  const own = new Set([...events.values()].map(({ name }) => name));
  for (const { prose } of chart.arrows)
    if (/emits/i.test(prose) && eventNamesIn(prose).some(({ name }) => own.has(name)))
      chart.dropped.push(
        `In the Model, ${code(prose)} is a clause: that Event may then occur only when it is emitted.`,
      );
  const declared = [...events.values()].flatMap(({ name, origin }) => [`### ${name}`, origin]);
  const parts = [
    `# ${inert(chart.title).replace(/^[\s#]+|[\s#]+$/g, "") || id}`,
    ...chart.notes.map(paragraph),
    "## States",
    ...states,
  ];
  return `${[...parts, ...(declared.length > 0 ? ["## Events", ...declared] : [])].filter(Boolean).join("\n\n")}\n`;
}
