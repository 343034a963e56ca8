import * as z from "zod/mini";
import { idKey, type Drift, type Proposal } from "../cards/card.ts";
import { defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { questionList } from "./questions.ts";

/** @internal */
export function cardsToDecide(project: Project) {
  const drifts = project.deck("drift").cards.filter(({ fields }) => fields.status === "open");
  const attached = new Set(drifts.map(({ fields }) => idKey(fields.proposal ?? "")));
  // One that is attached to an open Drift is decided with it.
  const proposals = project
    .deck("proposal")
    .cards.filter(({ id, fields }) => fields.status === "open" && !attached.has(idKey(id)));
  const resolvers = new Map(
    proposals.flatMap((proposal) => proposal.fields.drifts.map(({ drift }) => [idKey(drift), proposal])),
  );
  /** The Proposal whose approval would resolve a Drift. */
  const resolverOf = ({ id }: Drift): Proposal | undefined => resolvers.get(idKey(id));
  return {
    proposals,
    drifts,
    resolverOf,
    waiting: [...drifts.filter((drift) => !resolverOf(drift)), ...proposals],
  };
}

/** All that waits for the developer. It reads neither the Model nor the Tasks. */
export const decisions = defineOperation({
  input: () => z.strictObject({}),
  run(context) {
    const { project } = context;
    const { rounds } = questionList.run(context, {}).result;
    return succeed({
      decisions: [
        ...rounds.map(({ id, questions }) => ({
          kind: "question" as const,
          id,
          number: null,
          title: questions[0]!.question,
        })),
        ...project.jobs
          .filter(({ waitsFor }) => waitsFor)
          .map(({ id, title }) => ({ kind: "job" as const, id, number: null, title })),
        ...cardsToDecide(project).waiting.map((card) => ({
          kind: card.kind,
          id: card.id,
          number: project.numbering.of(card),
          title: card.title,
        })),
      ],
    });
  },
});
