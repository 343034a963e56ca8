import * as z from "zod/mini";
import { newDiagnostics, type Diagnostic } from "../../compiler/diagnostic.ts";
import type { MachineSource } from "../../compiler/model.ts";
import type { Problem } from "../../compiler/reports/problem.ts";
import { checkCards } from "../cards/card-rules.ts";
import { cardsIn } from "../cards/cards-in.ts";
import { findOfKind } from "../find-element.ts";
import { optionalText } from "../input-fields.ts";
import { defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { obstaclesOf } from "../proposals/obstacles.ts";
import { Preview } from "../proposals/preview.ts";
import { readRevision } from "../read-revision.ts";
import { subjectOf } from "../subject-of.ts";

function sizeOf(machines: readonly MachineSource[]) {
  const size = { machines: machines.length, states: 0, transitions: 0 };
  for (const { outline } of machines) {
    size.states += outline.stateCount;
    size.transitions += outline.transitionCount;
  }
  return size;
}

/** For a Proposal, the errors are all that would keep it from being applied. */
function problemsIn(subject: Project | Preview): { errors: Problem[]; cardWarnings: Diagnostic[] } {
  if (subject instanceof Preview) return { errors: obstaclesOf(subject), cardWarnings: [] };
  const ofCards = checkCards(subject);
  return {
    errors: subject.problemsOf([
      ...subject.compilation.errors,
      ...ofCards.filter(({ severity }) => severity === "error"),
    ]),
    cardWarnings: ofCards.filter(({ severity }) => severity === "warning"),
  };
}

export const validate = defineOperation({
  input: () => z.strictObject({ proposal: optionalText() }),
  run({ project }, { proposal }) {
    const subject = subjectOf(project, proposal);
    const { errors, cardWarnings } = problemsIn(subject);
    return succeed({
      valid: errors.length === 0,
      errors,
      warnings: subject.problemsOf([
        ...subject.compilation.readingWarnings(),
        ...cardWarnings.filter(({ code }) => code === "broken-card" || code === "ignored-field"),
      ]),
      checked: sizeOf([...subject.model.machines.values()]),
    });
  },
});

function warningsAt(project: Project, revision: string, cardPaths: readonly string[]): Diagnostic[] {
  const { compilation, others } = readRevision(project, revision, cardPaths);
  return [...compilation.warnings(), ...checkCards(cardsIn(others, compilation.model))];
}

/** @internal */
export function analysisOf(
  subject: Project | Preview,
  { machine, since }: { machine?: string; since?: string },
) {
  const project = subject instanceof Preview ? subject.project : subject;
  const { compilation, model } = subject;
  const { errors, cardWarnings } = problemsIn(subject);
  // When an error hides the Machine, the errors are the answer.
  const isHidden = machine !== undefined && !model.machines.has(machine) && model.isInDoubt(machine);
  const only = machine === undefined || isHidden ? undefined : findOfKind(model, "machine", machine).owner;
  const all = [...compilation.warnings(), ...cardWarnings].filter(({ path }) => !only || path === only.path);
  const known =
    since !== undefined
      ? warningsAt(
          project,
          since,
          cardWarnings.map(({ path }) => path),
        )
      : subject instanceof Preview
        ? subject.warningsBefore
        : [];
  const warnings = newDiagnostics(known, all);
  const machines = only ? [only] : [...model.machines.values()];
  const events = (only ? machines : model.sources).flatMap(({ outline }) => outline.events);
  return {
    valid: errors.length === 0,
    errors,
    warnings: subject.problemsOf(warnings),
    /** Warnings left out because the revision, or the Model under the Proposal, already had them. */
    known: all.length - warnings.length,
    name: (only ?? model.system)?.outline.title ?? "",
    checked: {
      ...sizeOf(machines),
      events: events.length,
      boundEvents: events.filter((event) => event[1]).length,
    },
  };
}

export const analyze = defineOperation({
  input: () => z.strictObject({ machine: optionalText(), since: optionalText(), proposal: optionalText() }),
  run: ({ project }, input) => succeed(analysisOf(subjectOf(project, input.proposal), input)),
});
