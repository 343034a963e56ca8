import { lineage } from "../../compiler/analysis/graph.ts";
import type { Transition } from "../../compiler/document.ts";
import type { Area, Model } from "../../compiler/model.ts";
import { proseOf, requirementSections, type LinkedSection } from "../../compiler/requirement-sections.ts";
import { containersOf, type Element } from "../../compiler/resolve.ts";

export const sectionView = (linked: LinkedSection) => ({
  ref: linked.ref,
  area: linked.fragment.role.area,
  title: linked.section.text,
  text: proseOf(linked),
  path: `.trama/${linked.fragment.path}`,
  line: linked.section.range.line,
});

export function areaView({ id, source, fragments }: Area) {
  const area = source?.document();
  return {
    id,
    ref: `requirements/${id}`,
    name: area?.title?.text ?? id,
    description: area?.purpose ?? "",
    introduction: area?.description ?? "",
    fragments: fragments.map((fragment) => ({
      id: fragment.role.id,
      description: fragment.document().purpose,
      sections: fragment.outline.sections.map(({ text }) => text),
      path: `.trama/${fragment.path}`,
    })),
  };
}

/** `applying`: the sections for everything, for the element or for what holds it. `within`: those for its parts and its Events. */
export function sectionsFor(
  model: Model,
  target: Element,
): { applying: LinkedSection[]; within: LinkedSection[] } {
  const containers = containersOf(target);
  const events = new Set(eventsOf(target));
  const applying: LinkedSection[] = [];
  const within: LinkedSection[] = [];
  for (const linked of requirementSections(model)) {
    const { element } = linked;
    if (element?.kind === "unresolved") continue;
    if (
      !element ||
      containers.includes(element.ref) ||
      (target.kind === "transition" && events.has(element.ref))
    )
      applying.push(linked);
    else if (events.has(element.ref) || containersOf(element).includes(target.ref)) within.push(linked);
  }
  return { applying, within };
}

/** The Events that an element's own and inherited Transitions are on, or emit. */
export function eventsOf(element: Element): string[] {
  const sources =
    element.kind === "feature"
      ? element.feature.machines
      : element.kind === "actor" || element.kind === "event"
        ? []
        : [element.owner];
  return sources.flatMap((source) => {
    const { transitions, graph, events } = source.document();
    const applies = ({ source: state, event }: Transition): boolean =>
      element.kind === "transition"
        ? state === element.state && event === element.event
        : element.kind !== "state" ||
          lineage(graph, state).includes(element.state) ||
          lineage(graph, element.state).includes(state);
    return transitions
      .filter(applies)
      .flatMap(({ event, clauses }) => [
        event,
        ...clauses.flatMap(({ emissions }) =>
          emissions.flatMap((emission) => events[emission.event]?.ref ?? []),
        ),
      ]);
  });
}
