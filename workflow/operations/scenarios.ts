import * as z from "zod/mini";
import { coveringWalks } from "../../compiler/analysis/scenarios.ts";
import type { MachineSource } from "../../compiler/model.ts";
import { findOfKind } from "../find-element.ts";
import { optionalText } from "../input-fields.ts";
import { defineOperation, succeed } from "../operation.ts";
import { subjectOf } from "../subject-of.ts";

function scenariosOf(source: MachineSource) {
  const { id, states, transitions, graph } = source.document();
  return coveringWalks(graph).map((walk) => ({
    machine: id,
    steps: walk.map((exit, at) => ({
      from: states[at === 0 ? graph.start : graph.enters[walk[at - 1]!]!]!.name,
      event: transitions[exit]!.event,
      to: states[graph.enters[exit]!]!.name,
      prose: transitions[exit]!.prose,
    })),
  }));
}

export const scenarios = defineOperation({
  input: () => z.strictObject({ machine: optionalText(), proposal: optionalText() }),
  run({ project }, { machine, proposal }) {
    const { model, isValid } = subjectOf(project, proposal);
    const machines =
      machine === undefined ? [...model.machines.values()] : [findOfKind(model, "machine", machine).owner];
    return succeed({
      scenarios: machines.filter(({ outline }) => outline.isSound).flatMap(scenariosOf),
      valid: isValid,
    });
  },
});
