import * as z from "zod/mini";
import { gapStates } from "../../compiler/analysis/gaps.ts";
import { getStepsByTrigger } from "../../compiler/analysis/steps.ts";
import { code, count } from "../../compiler/wording.ts";
import { findOfKind } from "../find-element.ts";
import { defineOperation, succeed } from "../operation.ts";
import { subjectOf } from "../subject-of.ts";
import { refuse } from "../refusal.ts";
import { transitionView } from "../views/model-views.ts";

const LARGEST_TABLE = 250_000;

export const gaps = defineOperation({
  input: () => z.strictObject({ machine: z.string(), proposal: z.optional(z.string()) }),
  run({ project }, input) {
    const { model, isValid } = subjectOf(project, input.proposal);
    const machine = findOfKind(model, "machine", input.machine).owner.document();
    const events = machine.uses;
    const states = gapStates(machine);
    if (states.length * events.length > LARGEST_TABLE) {
      const size = `${count(states.length * events.length, "cell")}; the limit is ${count(LARGEST_TABLE, "cell")}`;
      refuse(
        "too-large",
        `The table of ${code(machine.id)} would have ${size}.`,
        "Ask about one State with `trama state`, or split the Machine.",
      );
    }
    const rows = states.map((index) => {
      const stepsByTrigger = getStepsByTrigger(machine.graph, index);
      const cells = events.map((event, trigger) => {
        const steps = stepsByTrigger.get(trigger) ?? [];
        const targets = steps.flatMap(({ exit }) =>
          exit === undefined ? [] : transitionView(machine, machine.transitions[exit]!).target,
        );
        return {
          event,
          targets: [...new Set(targets)],
          /** The State has exits on the Event, but every condition may fail. */
          mayStay: steps.some(({ exit }) => exit === undefined),
        };
      });
      return { state: machine.states[index]!.name, cells };
    });
    return succeed({
      machine: machine.id,
      events,
      rows,
      /** The empty cells. */
      gaps: rows.flatMap(({ state, cells }) =>
        cells.filter(({ targets }) => targets.length === 0).map(({ event }) => ({ state, event })),
      ),
      valid: isValid,
    });
  },
});
