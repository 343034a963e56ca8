import * as z from "zod/mini";
import { receiversOf } from "../../compiler/model.ts";
import { search as searchModel } from "../../compiler/search.ts";
import { findOfKind } from "../find-element.ts";
import { defineOperation, succeed } from "../operation.ts";
import { subjectOf } from "../subject-of.ts";
import { eventDetails, machineView, stateView, systemView } from "../views/model-views.ts";

// Each answers from whatever could be read, and says with `valid` whether that was the whole Model.

export const system = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project: { model, isValid } }) => succeed({ ...systemView(model), valid: isValid }),
});

export const feature = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run({ project: { model, isValid } }, input) {
    const { id, source, machines } = findOfKind(model, "feature", input.id).feature;
    const members = new Set<unknown>(machines);
    const flows = [...model.events.values()].flatMap((event) =>
      receiversOf(model, event)
        .filter((receiver) => receiver !== event.owner && (members.has(receiver) || members.has(event.owner)))
        .map((receiver) => ({ event: event.ref, machine: receiver.role.id })),
    );
    return succeed({
      id,
      name: source?.outline.title ?? id,
      description: source?.document().description ?? "",
      machines: machines.map((member) => ({
        id: member.role.id,
        name: member.outline.title,
        description: member.document().description,
      })),
      /** Each Event that reaches one of its Machines or leaves one, with the Machine that receives it. */
      flows,
      valid: isValid,
    });
  },
});

export const machine = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run: ({ project: { model, isValid } }, { id }) =>
    succeed({ ...machineView(model, findOfKind(model, "machine", id).owner), valid: isValid }),
});

export const state = defineOperation({
  input: () => z.strictObject({ ref: z.string() }),
  run({ project: { model, isValid } }, { ref }) {
    const element = findOfKind(model, "state", ref);
    return succeed({ ...stateView(element.owner.document(), element.state), valid: isValid });
  },
});

export const event = defineOperation({
  input: () => z.strictObject({ ref: z.string() }),
  run: ({ project: { model, isValid } }, { ref }) =>
    succeed({ ...eventDetails(model, findOfKind(model, "event", ref)), valid: isValid }),
});

export const search = defineOperation({
  input: () =>
    z.strictObject({ query: z.string().check(z.trim(), z.minLength(1)), proposal: z.optional(z.string()) }),
  run({ project }, { query, proposal }) {
    const { model, isValid } = subjectOf(project, proposal);
    return succeed({ query, hits: searchModel(model, query), valid: isValid });
  },
});
