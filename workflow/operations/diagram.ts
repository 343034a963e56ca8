import * as z from "zod/mini";
import { EXACT, type TransitionKind } from "../../compiler/analysis/graph.ts";
import { transitionRef, type Machine } from "../../compiler/document.ts";
import { stateKey } from "../../compiler/names.ts";
import { OverlapIndex } from "../../compiler/overlap.ts";
import { buildDiagram } from "../../diagram-sprotty/build-diagram.ts";
import { openWork } from "../cards/deck.ts";
import { optionalText } from "../input-fields.ts";
import { defineOperation, succeed } from "../operation.ts";
import { locateElement } from "../proposals/locate-element.ts";
import { Preview } from "../proposals/preview.ts";
import { subjectOf } from "../subject-of.ts";
import { COVERAGE } from "../trace/coverage.ts";
import { changeViews } from "../views/behaviour.ts";
import { elementView } from "../views/brief.ts";
import { linkTo } from "../views/card-views.ts";
import { selectElementChanges } from "../views/element-changes.ts";
import { declarationOf } from "../views/model-views.ts";
import { sectionsFor, sectionView } from "../views/requirement-views.ts";

/** The kinds of the Transitions on each arrow, by `<reference> → <target>`. Arrows with only `EXACT` are omitted. */
function groupKindsByArrow(machine: Machine): Record<string, TransitionKind[]> {
  const { transitions, states, graph } = machine;
  const arrows = Map.groupBy(graph.kinds, (_, exit) => {
    const transition = transitions[exit]!;
    return `${transitionRef(machine, transition)} → ${states[transition.target]?.name ?? ""}`;
  });
  return Object.fromEntries([...arrows].filter(([, kinds]) => kinds.some((kind) => kind !== EXACT)));
}

export const diagram = defineOperation({
  input: () => z.strictObject({ ref: optionalText(), proposal: optionalText() }),
  run({ project }, { ref, proposal }) {
    const subject = subjectOf(project, proposal);
    const { model, compilation } = subject;
    const element = ref === undefined ? undefined : locateElement(subject, ref).element;
    // Any element is shown on the diagram that holds it, and an Actor on the System's.
    const shown =
      element?.kind === "feature"
        ? element.ref
        : element?.owner.role.kind === "machine"
          ? element.owner.role.id
          : null;
    const scene = {
      model,
      warnings: compilation
        .warnings()
        .flatMap(({ subject: about, path }) => (path.startsWith("model/") ? (about ?? []) : [])),
      drifts: project
        .deck("drift")
        .cards.flatMap(({ fields }) => (fields.status === "open" ? fields.refs : [])),
      ...(subject instanceof Preview && { proposed: { before: subject.before.model, diff: subject.diff } }),
    };
    const machine = shown === null ? undefined : model.machines.get(shown);
    const path = machine?.path;
    return succeed({
      ...buildDiagram(scene, shown),
      /** The Machine's file. */
      path: path === undefined ? null : subject.placeOf(path),
      /** The first few errors: those in the Machine's file, or anywhere at the levels above. */
      errors: subject.problemsOf(
        compilation.errors.filter((error) => path === undefined || error.path === path).slice(0, 5),
      ),
      /** The Machine's Transitions that the last traced log took; null if it had no line for the Machine. */
      covered: new Map(Object.entries(COVERAGE.read(project.files))).get(shown ?? "") ?? null,
      /** For Step through. */
      transitionKinds: machine ? groupKindsByArrow(machine.document()) : {},
      valid: subject.isValid,
    });
  },
});

/** All that there is to say about one element, for the side of the diagram. `target` selects among the Transitions that share `ref`. */
export const element = defineOperation({
  input: () => z.strictObject({ ref: z.string(), target: optionalText(), proposal: optionalText() }),
  run({ project }, { ref, proposal, ...input }) {
    const subject = subjectOf(project, proposal);
    const { model, isGone, element: found, target } = locateElement(subject, ref, input.target);
    const near = new OverlapIndex<true>(() => model);
    near.add(true, [found.ref]);
    const { path, range } = declarationOf(found);
    const isSelectedTarget = (name: string): boolean =>
      target === undefined || stateKey(name) === stateKey(target);
    const transition =
      found.kind === "transition"
        ? found.owner
            .document()
            .transitions.find(
              ({ source, event, targetName }) =>
                source === found.state && event === found.event && isSelectedTarget(targetName),
            )
        : undefined;
    const describeElement = () => {
      const view = elementView(model, found);
      return view.kind === "transition"
        ? { ...view, transitions: view.transitions.filter((exit) => isSelectedTarget(exit.target)) }
        : view;
    };
    const isInside = (about: string | undefined): boolean =>
      about !== undefined && near.containing(about).length > 0;
    return succeed({
      about:
        found.kind === "feature"
          ? {
              kind: found.kind,
              ref: found.ref,
              name: found.feature.source?.outline.title ?? found.ref,
              description: found.feature.source?.document().description ?? "",
            }
          : describeElement(),
      place: isGone ? null : { path: subject.placeOf(path), line: (transition?.eventRange ?? range).line },
      /** What the Proposal changes in the element and in what is shown with it. */
      changes: changeViews({
        changes: subject instanceof Preview ? selectElementChanges(subject.diff, found, target) : [],
      }),
      requirements: sectionsFor(model, found).applying.map(sectionView),
      warnings: subject.problemsOf(
        subject.compilation
          .warnings()
          .filter((warning) => warning.path.startsWith("model/") && isInside(warning.subject))
          .slice(0, 20),
      ),
      cards: openWork(project)
        .filter(({ fields }) => near.overlapping(fields.refs).length > 0)
        .map((card) => linkTo(project, card)),
    });
  },
});
