import * as z from "zod/mini";
import { findPaths } from "../../compiler/analysis/find-paths.ts";
import { findOfKind } from "../find-element.ts";
import { defineOperation, succeed } from "../operation.ts";
import { subjectOf } from "../subject-of.ts";

export const paths = defineOperation({
  input: () =>
    z.strictObject({
      machine: z.string(),
      proposal: z.optional(z.string()),
      from: z.string(),
      to: z.string(),
      max: z._default(z.int().check(z.minimum(1)), 20),
    }),
  run({ project }, input) {
    const { model, isValid } = subjectOf(project, input.proposal);
    const { id, states, transitions, graph } = findOfKind(model, "machine", input.machine).owner.document();
    const stateNamed = (name: string): number =>
      findOfKind(model, "state", name.startsWith(`${id}/`) ? name : `${id}/${name}`).state;
    const from = stateNamed(input.from);
    const to = stateNamed(input.to);
    const found = findPaths(graph, from, to, input.max);
    return succeed({
      machine: id,
      from: states[from]!.name,
      to: states[to]!.name,
      limited: found.limited,
      paths: found.paths.map((path) =>
        path.map(
          ({ leaf, via }): { state: string; via?: { source: string; event: string; prose: string } } => {
            const state = states[leaf]!.name;
            const taken = transitions[via];
            return taken
              ? { state, via: { source: states[taken.source]!.name, event: taken.event, prose: taken.prose } }
              : { state };
          },
        ),
      ),
      valid: isValid,
    });
  },
});
