import { code } from "../../compiler/wording.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type { taskShow } from "../../workflow/operations/index.ts";
import type { View } from "../command.ts";
import { codes, fenced, lines, list, listSection, paragraphs, withProse } from "../markdown.ts";
import { nameOf, taskLine } from "./cards.ts";
import {
  renderEvent,
  renderExit,
  renderMachine,
  renderState,
  renderStateTree,
  renderTransition,
} from "./model.ts";
import { renderSections } from "./requirements.ts";

type Brief = ResultOf<typeof taskShow>;

const quoted = (text: string): string => text && text.replace(/^/gm, "> ").replace(/^> $/gm, ">");

function renderElement(element: Brief["elements"][number], view: View): string {
  switch (element.kind) {
    case "feature":
      return paragraphs(
        `# Feature ${code(element.ref)}`,
        element.description,
        ...element.machines.map((machine) => renderMachine(machine, view)),
      );
    case "machine":
      return renderMachine(element, view);
    case "actor":
      return paragraphs(
        `# Actor ${code(element.ref)}`,
        element.description,
        list(element.events.map(({ ref, description }) => withProse(code(ref), description))),
      );
    case "event":
      return renderEvent(element, view);
    case "state":
      return paragraphs(
        renderState(element, view),
        element.substates.length > 0 &&
          lines("## Sub-States", ...element.substates.map((state) => renderStateTree(state, 3))),
      );
    case "transition": {
      const states = element.states.map(({ name, description, outgoing }) =>
        lines(`## ${name}`, description, list(outgoing.map(renderExit))),
      );
      return paragraphs(
        lines(`# ${element.ref}`, list(element.transitions.map(renderTransition))),
        ...states,
      );
    }
  }
}

export function renderBrief(brief: Brief, view: View): string {
  const { fixes, design, requirements, introductions, missing, specs } = brief;
  return paragraphs(
    lines(`# Task ${taskLine(brief)}`, `In ${brief.column}: ${view.link(brief.path)}`),
    brief.body,
    missing.length > 0 && `No longer in the Model: ${codes(missing)}.`,
    fixes &&
      paragraphs(
        `# Fixes Drift ${nameOf(fixes)}`,
        `What happens: ${fixes.happens}`,
        fixes.should && `What should happen: ${fixes.should}`,
        fixes.where && `Where: ${fixes.where}`,
      ),
    design && lines(`# From Proposal ${nameOf(design)}`, quoted(design.body)),
    ...brief.elements.map((element) => renderElement(element, view)),
    listSection(
      "# Events",
      brief.events.map(({ ref, description }) => withProse(code(ref), description)),
    ),
    requirements.length > 0 &&
      paragraphs(
        "# Requirements",
        ...introductions.map(({ area, text }) => `${code(area)}: ${text}`),
        renderSections(requirements, "##"),
      ),
    specs !== null && `# specs.yaml\n${fenced(specs, "yaml")}`,
  );
}
