import { transitionRef } from "../../compiler/document.ts";
import type { Model } from "../../compiler/model.ts";
import { carry, referenceKey, splitReference } from "../../compiler/references.ts";
import { resolve, type Element } from "../../compiler/resolve.ts";
import { findElement } from "../find-element.ts";
import type { Project } from "../project.ts";
import { Preview } from "./preview.ts";

interface LocatedElement {
  readonly model: Model;
  readonly element: Element;
  /** The Proposal removes it, so `model` is the Model before the Proposal. */
  readonly isGone: boolean;
  /** The requested target, as `model` names it. */
  readonly target: string | undefined;
}

/** Finds a Transition that `preview` removes. `ref` and `target` use the names that hold after its renames. */
function findRemovedTransition(
  preview: Preview,
  ref: string,
  target: string | undefined,
): LocatedElement | undefined {
  const { id, state, event } = splitReference(ref);
  if (state === undefined || event === undefined) return undefined;
  const { changes, renames } = preview.diff;
  const key = referenceKey(ref);
  const toTargetKey = (stateRef: string): string => referenceKey(carry(stateRef, renames));
  const targetKey = target === undefined ? undefined : toTargetKey(`${id!}/${target}`);
  const change = changes.find((candidate) => referenceKey(carry(candidate.ref, renames)) === key);
  const isRemoved =
    change?.change === "removed" ||
    change?.targets?.some(
      (entry) => entry.change === "removed" && toTargetKey(`${id!}/${entry.target}`) === targetKey,
    );
  if (!isRemoved) return undefined;

  const { model } = preview.before;
  const machine = [...model.machines.values()].find(({ role }) => carry(role.id, renames) === id)?.document();
  const transition = machine?.transitions.find(
    (candidate) =>
      referenceKey(carry(transitionRef(machine, candidate), renames)) === key &&
      (targetKey === undefined || toTargetKey(`${machine.id}/${candidate.targetName}`) === targetKey),
  );
  if (!machine || !transition) return undefined;
  const element = findElement(model, transitionRef(machine, transition));
  return { model, element, isGone: true, target: target && transition.targetName };
}

/** Resolves `ref` in `subject` or, if a Proposal removes the element, in the Model before it. */
export function locateElement(subject: Project | Preview, ref: string, target?: string): LocatedElement {
  const removed = subject instanceof Preview ? findRemovedTransition(subject, ref, target) : undefined;
  if (removed) return removed;
  const isGone =
    subject instanceof Preview &&
    resolve(subject.model, ref).kind === "unresolved" &&
    resolve(subject.before.model, ref).kind !== "unresolved";
  const model = isGone ? subject.before.model : subject.model;
  return { model, isGone, element: findElement(model, ref), target };
}
