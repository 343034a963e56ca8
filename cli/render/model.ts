import { splitEvent } from "../../compiler/names.ts";
import { code, count } from "../../compiler/wording.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type * as operations from "../../workflow/operations/index.ts";
import type { StateTree, TransitionView } from "../../workflow/views/model-views.ts";
import type { View } from "../command.ts";
import { codes, gist, lines, list, listSection, paragraphs, withProse } from "../markdown.ts";

const markerOf = ({ initial, final }: { initial: boolean; final: boolean }): string =>
  initial ? " (initial)" : final ? " (final)" : "";

export const renderExit = ({ event, target, prose, exact }: Omit<TransitionView, "from">): string =>
  `${withProse(`${code(event)} → ${target}`, prose)} [${exact ? "exact" : "conditional"}]`;

export const renderTransition = (transition: TransitionView): string =>
  `${transition.from}: ${renderExit(transition)}`;

export function renderSystem({
  name,
  description,
  features,
  actors,
}: ResultOf<typeof operations.system>): string {
  const item = (id: string, prose: string, label: string, names: readonly string[]): string =>
    lines(withProse(code(id), gist(prose)), names.length > 0 && `${label}: ${names.join(", ")}`);
  return paragraphs(
    `# ${name}`,
    description,
    listSection(
      "## Features",
      features.map((feature) => item(feature.id, feature.description, "Machines", feature.machines)),
    ),
    listSection(
      "## Actors",
      actors.map((actor) =>
        item(
          actor.id,
          actor.description,
          "Events",
          actor.events.map((ref) => splitEvent(ref)[1]),
        ),
      ),
    ),
    features.length === 0 && "There are no Features yet.",
  );
}

export function renderFeature({
  id,
  name,
  description,
  machines,
  flows,
}: ResultOf<typeof operations.feature>): string {
  const byEvent = [...Map.groupBy(flows, ({ event }) => event)];
  return paragraphs(
    `# ${name} (${code(id)})`,
    description,
    listSection(
      "## Machines",
      machines.map((machine) => withProse(code(machine.id), gist(machine.description))),
    ),
    listSection(
      "## Event flows",
      byEvent.map(([event, group]) => `${code(event)} → ${group.map(({ machine }) => machine).join(", ")}`),
    ),
  );
}

export function renderStateTree(state: StateTree, depth: number): string {
  const exits = state.transitions.map(({ event, ...transition }) =>
    renderExit({ ...transition, event: `${event.owner}.${event.name}` }),
  );
  const own = lines(`${"#".repeat(depth)} ${state.name}${markerOf(state)}`, state.description, list(exits));
  return [own, ...state.children.map((child) => renderStateTree(child, depth + 1))].join("\n");
}

const bindingOf = ({ bound, reason }: { bound: boolean; reason: string }): string =>
  `${bound ? "Bound" : "Free"}: ${reason}.`;

export function renderMachine(
  machine: Omit<ResultOf<typeof operations.machine>, "valid">,
  { link }: View,
): string {
  const events = machine.events.map((event) =>
    lines(
      withProse(code(event.name), event.description),
      `${bindingOf(event)} Received by ${event.receivers.length > 0 ? codes(event.receivers) : "nobody"}.`,
    ),
  );
  return paragraphs(
    `# ${machine.name} (${code(machine.id)})\nMachine of ${code(machine.feature)}, in ${link(machine.path)}`,
    machine.description,
    ["## States", ...machine.states.map((state) => renderStateTree(state, 3))].join("\n"),
    listSection("## Events", events),
  );
}

export function renderState(state: Omit<ResultOf<typeof operations.state>, "valid">, { link }: View): string {
  const inherited = ({ from }: TransitionView): string => (from === state.name ? "" : `(from ${from}) `);
  return paragraphs(
    lines(
      `# ${state.ref}${markerOf(state)}`,
      `${link(state.path)}:${state.line}`,
      state.parent !== null && `Inside: ${state.parent}`,
      state.children.length > 0 && `Sub-States: ${state.children.join(", ")}`,
    ),
    state.description,
    listSection(
      "## Exits",
      state.outgoing.map((exit) => inherited(exit) + renderExit(exit)),
    ),
    listSection("## Ways in", [...state.incoming, ...state.indirect].map(renderTransition)),
  );
}

export function renderEvent(event: Omit<ResultOf<typeof operations.event>, "valid">, { link }: View): string {
  const receivers = event.receivers.map(({ machine, state, target, prose }) =>
    withProse(`${code(`${machine}/${state}`)} → ${target}`, prose),
  );
  return paragraphs(
    lines(`# ${event.ref}`, `${link(event.path)}:${event.line}`, bindingOf(event)),
    event.description,
    listSection("## Emitted by", event.emittedBy.map(renderTransition)),
    listSection("## Received by", receivers) || "No Transition is on it.",
  );
}

export function renderPaths({
  machine,
  from,
  to,
  paths,
  limited,
}: ResultOf<typeof operations.paths>): string {
  const ends = `from ${code(from)} to ${code(to)} in ${code(machine)}`;
  if (paths.length === 0) return `There is no path ${ends}.`;
  const steps = paths.map((path) =>
    path.map(({ state, via }) =>
      via ? `${code(via.event)} → ${state}${via.prose && ` (${gist(via.prose)})`}` : state,
    ),
  );
  return paragraphs(
    `# ${count(paths.length, "path")} ${ends}`,
    steps.map((path, index) => `${index + 1}. ${path.join("\n   ")}`).join("\n"),
    limited && "The search was cut short, so there may be more; none is shorter. `--max` raises the number.",
  );
}

const HITS_SHOWN = 40;

export function renderSearch({ query, hits }: ResultOf<typeof operations.search>): string {
  if (hits.length === 0) return `Nothing holds every word of ${code(query)}.`;
  return paragraphs(
    list(hits.slice(0, HITS_SHOWN).map(({ ref, kind, text }) => `${code(ref)} (${kind}): ${text}`)),
    hits.length > HITS_SHOWN &&
      `${count(hits.length - HITS_SHOWN, "more hit")}. Add a word, or use \`--json\` for all.`,
  );
}
