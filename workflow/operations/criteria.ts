import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { developerDecision } from "../caller.ts";
import { findCardRefs } from "../cards/card-refs.ts";
import { cardView } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { flag, line, optionalText, prose, statement, texts } from "../input-fields.ts";
import { addEvidence, evidenceFields, kindsGiven } from "../missions/add-evidence.ts";
import { addAssessment, expectSound, findCriterion } from "../missions/assessing.ts";
import { basisOf, getCriterionHistory, verdictOn, type Criterion } from "../missions/contract.ts";
import { pinFormat1Objective } from "../missions/format-1-objective.ts";
import { addRecord, findRecord, lineOf, openMission, recordsOf, type Mission } from "../missions/records.ts";
import { OWN_MECHANISM, RESULTS } from "../missions/words.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import { refuse } from "../refusal.ts";

const checked = ({ project }: Context, refs: readonly string[]): string[] =>
  findCardRefs([project], refs).map(({ ref }) => ref);

/** Every change to the Success Contract is its next revision. */
function revise(
  context: Context,
  mission: Mission,
  text: string,
  previous: Criterion | undefined,
  fields: { optional?: boolean; refs?: readonly string[]; removed?: true; asked?: string },
) {
  const changes = new Changes(context);
  const revises = previous && lineOf(previous);
  const supersedes = previous
    ? getCriterionHistory(context.project, mission, previous).revisions.nextSupersedes
    : [];
  pinFormat1Objective(changes, mission);
  const card = addRecord(changes, mission, "criterion", text, { revises, ...fields, supersedes });
  const revision = recordsOf(context.project, mission, "criterion").length + 1;
  return succeed(
    { ...cardView(context.project, card), id: revises ?? card.id, mission: mission.id, revision },
    changes.writes,
  );
}

export const criterionAdd = defineOperation({
  input: () =>
    z.strictObject({ mission: optionalText(), text: statement(), optional: flag(), refs: texts() }),
  writes: always,
  run: (context, { mission, text, optional, refs }) =>
    revise(context, openMission(context.project, mission), text, undefined, {
      optional,
      refs: checked(context, refs),
    }),
});

export const criterionEdit = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      id: z.string(),
      text: z.optional(statement()),
      optional: z.optional(z.boolean()),
      refs: z.optional(z.array(z.string())),
      expectedVersion: optionalText(),
      asked: optionalText(),
    }),
  writes: always,
  run(context, input) {
    const { criterion, mission } = findCriterion(
      context.project,
      input.id,
      input.mission,
      input.expectedVersion,
    );
    const { text = criterion.title, optional = criterion.fields.optional } = input;
    const refs = input.refs ? checked(context, input.refs) : criterion.fields.refs;
    if (
      isDeepStrictEqual(
        [text, optional, refs],
        [criterion.title, criterion.fields.optional, criterion.fields.refs],
      )
    )
      refuse(
        "unchanged",
        "That is what the criterion says already.",
        "Give another `--text`, `--ref`, `--optional` or `--required`.",
      );
    const isWeakened =
      !criterion.fields.optional &&
      (optional || verdictOn(context.project, mission, criterion)?.result === "not_met");
    const record = isWeakened
      ? developerDecision(
          context.caller,
          input.asked,
          "make a criterion optional, or change one that is not met",
        )
      : {};
    return revise(context, mission, text, criterion, { optional, refs, ...record });
  },
});

export const criterionRemove = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      id: z.string(),
      expectedVersion: optionalText(),
      asked: optionalText(),
    }),
  writes: always,
  run(context, input) {
    const { criterion, mission } = findCriterion(
      context.project,
      input.id,
      input.mission,
      input.expectedVersion,
    );
    const record = criterion.fields.optional
      ? {}
      : developerDecision(context.caller, input.asked, "remove a required criterion");
    return revise(context, mission, criterion.title, criterion, { removed: true, ...record });
  },
});

export const assess = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      criterion: z.string(),
      result: z.enum(RESULTS),
      verifier: line(),
      evidence: texts(),
      ...evidenceFields(),
      note: z.optional(prose()),
      expectedVersion: optionalText(),
      asked: optionalText(),
    }),
  writes: always,
  run(context, { result, note, asked, ...input }) {
    const { project, caller } = context;
    const { criterion, mission } = findCriterion(
      project,
      input.criterion,
      input.mission,
      input.expectedVersion,
    );
    const [, type, name] = /^(human|mechanism) ?: ?(\S.*)$/.exec(input.verifier) ?? [];
    if (!type)
      refuse(
        "invalid-verifier",
        "A verifier is `human:NAME` or `mechanism:NAME`.",
        "An agent's opinion verifies nothing. Name the test or the check that was run.",
      );
    if (OWN_MECHANISM.test(input.verifier))
      refuse(
        "invalid-verifier",
        `Only Trama gives the verdict of ${code(input.verifier)}.`,
        "Leave out `--result` and `--evidence`, and it runs that check.",
      );
    const record = type === "human" ? developerDecision(caller, asked, "assess in a person's name") : {};
    const evidence = [
      ...new Set(input.evidence.map((id) => findRecord(project, "evidence", id, mission.id).card.id)),
    ];
    const changes = new Changes(context);
    if (kindsGiven(input) > 0) {
      // All Evidence comes from an Execution, which here is the check itself.
      const by = type === "human" ? name : undefined;
      const check = addRecord(changes, mission, "execution", `Check: ${criterion.title}`, {
        status: "completed",
        actor: caller.agent === null ? "human" : "agent",
        by: caller.agent ?? by,
      });
      evidence.push(addEvidence(changes, mission, check.id, { ...input, by, asked }).id);
    }
    if (result !== "unverified" && evidence.length === 0)
      refuse(
        "evidence-needed",
        `${code(result)} needs Evidence.`,
        "Give a `--file`, a `--url` or an `--attestation`, or name recorded Evidence with `--evidence`.",
      );
    expectSound(project, mission, evidence, { result, isByPerson: type === "human" });
    const verdict = {
      result,
      verifier: `${type}:${name!}`,
      evidence,
      note,
      basis: basisOf(project, criterion),
      ...record,
    };
    return succeed(addAssessment(changes, mission, criterion, verdict), changes.writes);
  },
});
