import { transitionRef, type Transition } from "../document.ts";
import type { Model } from "../model.ts";
import { usesOf } from "../outline.ts";
import { resolveEvent, type Unresolved } from "../resolve.ts";

export interface UnknownEventUse {
  readonly path: string;
  readonly machine: string;
  readonly ref: string;
  readonly transition: Transition;
  readonly fault: Unresolved;
}

/** The Transitions whose Event nobody declares, unless another mistake may be why. */
export function* unknownEvents(model: Model, missing: "owner" | "event"): Iterable<UnknownEventUse> {
  for (const { source } of model.wiring.filter(({ uses }) => uses.includes(undefined))) {
    const faults = new Map<string, Unresolved>();
    for (const ref of usesOf(source.outline)) {
      const fault = resolveEvent(model, ref);
      if (fault.kind === "unresolved" && fault.missing === missing && !fault.isInDoubt)
        faults.set(ref, fault);
    }
    if (faults.size === 0) continue;
    const machine = source.document();
    for (const transition of machine.transitions) {
      const fault = faults.get(transition.event);
      if (fault)
        yield {
          path: source.path,
          machine: machine.id,
          ref: transitionRef(machine, transition),
          transition,
          fault,
        };
    }
  }
}
