import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { idKey } from "../cards/card.ts";
import { findCard } from "../cards/find-card.ts";
import { flag, optionalText, texts } from "../input-fields.ts";
import { knowledgeById, listForkedKnowledge } from "../missions/knowledge.ts";
import { listBrokenMissionCards, missionSummary, missionView } from "../missions/mission-view.ts";
import { assertNotForked, findMission, lineOf } from "../missions/records.ts";
import { writeReport } from "../missions/write-report.ts";
import { defineOperation, succeed, type Context } from "../operation.ts";
import { refuse } from "../refusal.ts";
import { LOCAL } from "../store/local-folder.ts";
import { brokenOf } from "../views/card-views.ts";

const REPORTS = `${LOCAL}/reports/status`;

function reportWrites({ project }: Context, language: "en" | "pt-BR" | undefined) {
  const missions = project
    .deck("mission")
    .cards.map((mission) => missionView(project, mission))
    .reverse();
  const chosen =
    language ?? (/^p(?:t\b|ortugu)|brazil|brasil/i.test(project.settings.language) ? "pt-BR" : "en");
  const broken = brokenOf(project, "mission");
  const written = {
    ...writeReport(missions, broken, chosen),
    json: `${JSON.stringify({ language: chosen, missions, broken }, null, 2)}\n`,
  };
  return Object.entries(written).map(([format, text]) => ({ path: `${REPORTS}.${format}`, text }));
}

export const status = defineOperation({
  input: () => z.strictObject({ refresh: flag(), language: z.optional(z.enum(["en", "pt-BR"])) }),
  writes: ({ refresh }) => refresh,
  run(context, { refresh, language }) {
    const { project } = context;
    return succeed(
      {
        missions: project.deck("mission").cards.map((mission) => missionSummary(project, mission)),
        reports: refresh
          ? { html: `${REPORTS}.html`, markdown: `${REPORTS}.md`, json: `${REPORTS}.json` }
          : null,
        broken: listBrokenMissionCards(project),
      },
      refresh ? reportWrites(context, language) : [],
    );
  },
});

/** Follows each DEFINE step. */
export const refreshReports = defineOperation({
  input: () => z.strictObject({}),
  run: (context) => succeed({}, reportWrites(context, undefined)),
});

export const missionExport = defineOperation({
  input: () =>
    z.strictObject({ mission: optionalText(), context: flag(), evidence: texts(), knowledge: texts() }),
  run({ project }, input) {
    const mission = missionView(project, findMission(project, input.mission));
    const select = <Item extends { readonly id: string }>(items: readonly Item[], id: string): Item =>
      items.find((item) => idKey(item.id) === idKey(id)) ??
      refuse("other-mission", `${code(id)} does not belong to Mission ${code(mission.id)}.`);
    const evidence = input.evidence.map((id) =>
      select(mission.evidence, findCard(project, "evidence", id).id),
    );
    const knowledge = input.knowledge.map((id) =>
      select(mission.knowledge, lineOf(findCard(project, "knowledge", id))),
    );
    for (const { id } of knowledge)
      assertNotForked(`Knowledge ${code(id)}`, listForkedKnowledge(knowledgeById(project).get(id)!));
    return succeed({
      format: "trama-mission-pack",
      version: 1,
      mission: {
        id: mission.id,
        objective: mission.objective,
        ...(input.context && { context: mission.context }),
      },
      knowledge: knowledge.map(({ id, statement, sources, revision }) => ({
        id,
        statement,
        sources,
        revision,
      })),
      evidence: evidence.map(({ id, file, hash, url, attestation, by, state }) => ({
        id,
        file,
        hash,
        url,
        attestation,
        by,
        state,
      })),
    });
  },
});
