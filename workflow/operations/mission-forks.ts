import * as z from "zod/mini";
import { code, codeList } from "../../compiler/wording.ts";
import { developerDecision } from "../caller.ts";
import { isSameId } from "../cards/card.ts";
import { cardView } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { optionalText } from "../input-fields.ts";
import { listForks, listKnowledgeForks, toForkView, type Fork } from "../missions/forks.ts";
import { knowledgeById } from "../missions/knowledge.ts";
import { assertVersion, findMission, lineOf } from "../missions/records.ts";
import { getOriginalId } from "../missions/supersession.ts";
import { always, defineOperation, succeed, type Context } from "../operation.ts";
import { refuse } from "../refusal.ts";

const createResolveFields = () => ({
  keep: z.string(),
  expectedVersion: optionalText(),
  asked: optionalText(),
});

type ResolveInput = z.output<z.ZodMiniObject<ReturnType<typeof createResolveFields>>>;

/** Writes a copy of the record `keep` that supersedes all the heads of its fork. */
function resolveFork(context: Context, forks: readonly Fork[], input: ResolveInput) {
  const { project, caller } = context;
  const candidates = forks.flatMap((fork) => fork.heads.map((record) => ({ fork, record })));
  const { fork, record } =
    candidates.find((candidate) => isSameId(candidate.record.id, input.keep.trim())) ??
    refuse(
      "unknown-fork",
      `The record ${code(input.keep)} is not part of a fork.`,
      candidates.length === 0
        ? "There is no fork to resolve."
        : `Specify a forked record, such as ${codeList(
            forks[0]!.heads.slice(0, 5).map(({ id }) => id),
            "or",
          )}.`,
    );
  assertVersion("fork", input.expectedVersion, toForkView(project, fork).version);
  const decision = developerDecision(caller, input.asked, "resolve a fork");
  const changes = new Changes(context);
  const fields = {
    ...Object.fromEntries(Object.entries(record.fields).filter(([, value]) => value !== null)),
    ...((record.kind === "criterion" || record.kind === "knowledge") && { revises: lineOf(record) }),
    restates: getOriginalId(record),
    supersedes: fork.history.nextSupersedes,
    ...decision,
    created: changes.createdAfter(project.deck(record.kind).cards),
  };
  const directory = record.path.slice(0, record.path.lastIndexOf("/"));
  const card = changes.create(record.kind, record.title, fields, project.bodyOf(record), directory);
  return succeed(
    { ...cardView(project, card), kind: record.kind, subject: fork.subject, kept: record.id },
    changes.writes,
  );
}

/** It accepts a closed Mission, because a merge can fork one. */
export const missionResolve = defineOperation({
  input: () => z.strictObject({ mission: optionalText(), ...createResolveFields() }),
  writes: always,
  run(context, { mission: missionId, ...input }) {
    const { project } = context;
    const missions =
      missionId === undefined ? project.deck("mission").cards : [findMission(project, missionId)];
    return resolveFork(
      context,
      missions.flatMap((mission) => listForks(project, mission)),
      input,
    );
  },
});

export const knowledgeResolve = defineOperation({
  input: () => z.strictObject(createResolveFields()),
  writes: always,
  run: (context, input) => resolveFork(context, listKnowledgeForks(knowledgeById(context.project)), input),
});
