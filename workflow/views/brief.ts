import type { Model } from "../../compiler/model.ts";
import { requirementSections, type LinkedSection } from "../../compiler/requirement-sections.ts";
import { containersOf, type Element } from "../../compiler/resolve.ts";
import { SPECS_FILE, resolveCardRef, type CardReferent } from "../cards/card-refs.ts";
import type { Project } from "../project.ts";
import { eventDetails, eventView, machineView, stateTree, stateView, transitionView } from "./model-views.ts";
import { eventsOf, sectionsFor, sectionView } from "./requirement-views.ts";

const isElement = (referent: CardReferent): referent is Element =>
  !["area", "section", "specs"].includes(referent.kind);

export function elementView(model: Model, element: Element) {
  const { ref } = element;
  switch (element.kind) {
    case "feature": {
      const { source, machines } = element.feature;
      return {
        kind: element.kind,
        ref,
        description: source?.document().description ?? "",
        machines: machines.map((each) => machineView(model, each)),
      };
    }
    case "machine":
      return { kind: element.kind, ref, ...machineView(model, element.owner) };
    case "actor": {
      const { description, events } = element.owner.document();
      return {
        kind: element.kind,
        ref,
        description,
        events: events.map((event) => eventView(model, model.events.get(event.ref)!)),
      };
    }
    case "event":
      return { kind: element.kind, ...eventDetails(model, element) };
    case "state": {
      const machine = element.owner.document();
      return {
        kind: element.kind,
        ...stateView(machine, element.state),
        substates: stateTree(machine, element.state).children,
      };
    }
    case "transition": {
      const machine = element.owner.document();
      const transitions = machine.transitions.filter(
        ({ source, event }) => source === element.state && event === element.event,
      );
      const states = [...new Set([element.state, ...transitions.map(({ target }) => target)])].filter(
        (index) => index in machine.states,
      );
      return {
        kind: element.kind,
        ref,
        transitions: transitions.map((transition) => transitionView(machine, transition)),
        /** Where it starts and where it leads. */
        states: states.map((index) => stateView(machine, index)),
      };
    }
  }
}

/** All that the Model and the Requirements say about some references. */
export function briefOf(project: Project, refs: readonly string[]) {
  const { model } = project;
  const found = refs.map((ref) => ({ ref, referent: resolveCardRef(project, ref) }));
  const referents = found.flatMap(({ referent }) => (referent.kind === "unresolved" ? [] : referent));
  const named = referents.flatMap((referent) => {
    const element = referent.kind === "section" ? referent.section.element : referent;
    return element && element.kind !== "unresolved" && isElement(element)
      ? [[element.ref, element] as const]
      : [];
  });
  const byRef = new Map(named);
  const elements = [...byRef.values()].filter(
    (element) =>
      !containersOf(element)
        .slice(1)
        .some((outer) => byRef.has(outer)),
  );

  const triggers = [...new Set(elements.flatMap(eventsOf))];
  const applying = new Set<LinkedSection>(
    elements.flatMap((element) => Object.values(sectionsFor(model, element)).flat()),
  );
  const cited = new Set(referents.map(({ ref }) => ref));
  const sections = requirementSections(model).filter((section) => {
    const { ref, element, fragment } = section;
    return (
      !element || applying.has(section) || cited.has(ref) || cited.has(`requirements/${fragment.role.area}`)
    );
  });
  const areas = [...new Set(sections.map(({ fragment }) => fragment.role.area))];

  return {
    elements: elements.map((element) => elementView(model, element)),
    /** What the Events that those react to or emit mean. */
    events: triggers.flatMap((ref) => {
      const event = model.events.get(ref);
      const isShown = !event || byRef.has(ref) || byRef.has(event.owner.role.id);
      return isShown ? [] : { ref, description: eventView(model, event).description };
    }),
    requirements: sections.map(sectionView).filter(({ text }) => text !== ""),
    introductions: areas.flatMap((area) => {
      const text = model.areas.get(area)?.source?.document().description;
      return text ? { area, text } : [];
    }),
    specs: referents.some(({ kind }) => kind === "specs")
      ? (project.textOf(`.trama/${SPECS_FILE}`) ?? null)
      : null,
    /** References to what is no longer there. */
    missing: found.flatMap(({ ref, referent }) => (referent.kind === "unresolved" ? ref : [])),
  };
}
