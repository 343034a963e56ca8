import { liveness } from "../analysis/liveness.ts";
import { reachableStates } from "../analysis/reachable-states.ts";
import { chainOfWaits, findWaits, type Waits } from "../analysis/waits.ts";
import type { Model } from "../model.ts";
import { CIRCULAR_WAIT } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import { code } from "../wording.ts";

export const starvedState = defineRule<Model>({
  code: "starved-state",
  severity: "warning",
  summary: "A State is reachable in its Machine alone, but only through Events that are never emitted.",
  explanation:
    "The Machine is right on its own and stuck in the System. The cause is one or more `never-emitted` Events.",
  example: () => CIRCULAR_WAIT,
  *check(model) {
    const live = liveness(model);
    let waits: Waits | undefined;
    for (const machine of live.machines) {
      const { graph, entered } = machine;
      const { source } = machine.wiring;
      for (const [index, isReachable] of reachableStates(graph).entries()) {
        if (!isReachable || entered[index]) continue;
        const state = source.document().states[index]!;
        waits ??= findWaits(live);
        const [awaited] = chainOfWaits(waits.ofState(machine, index), ({ event }) => event !== undefined);
        yield {
          subject: state,
          path: source.path,
          message: `${code(state.name)} is never entered: every way to it needs an Event that is never emitted.`,
          hint: `See why ${awaited ? code(awaited.ref) : "those Events"} cannot occur, or add another way in.`,
        };
      }
    }
  },
});
