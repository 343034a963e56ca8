import * as z from "zod/mini";
import { codeList } from "../../compiler/wording.ts";
import { developerDecision } from "../caller.ts";
import { reworded } from "../cards/card-text.ts";
import { Changes } from "../changes.ts";
import { optionalText, prose, statement } from "../input-fields.ts";
import { pinFormat1Objective } from "../missions/format-1-objective.ts";
import { listBrokenMissionCards, missionSummary, missionView } from "../missions/mission-view.ts";
import { readProfile, suggestPerspective } from "../missions/profile.ts";
import { findMission, openMission, type Mission } from "../missions/records.ts";
import { ACTIVITIES, PERSPECTIVES } from "../missions/words.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import { refuse } from "../refusal.ts";

export const start = defineOperation({
  input: () =>
    z.strictObject({
      goal: statement(),
      context: z._default(prose(), ""),
      perspective: z.optional(z.enum(PERSPECTIVES)),
    }),
  writes: always,
  createsProject: "if there is none",
  run(context, { goal, context: body, perspective: chosen }) {
    const { project } = context;
    const deck = project.deck("mission");
    const same = deck.cards.filter(
      ({ title, fields }) => fields.status === "open" && title.normalize() === goal.normalize(),
    );
    if (same.length > 1)
      refuse(
        "ambiguous-mission",
        `Several open Missions have this goal: ${codeList(same.map(({ id }) => id))}.`,
        "Resume one with `trama resume --mission <id>`.",
      );
    const answer = (
      { id, path }: { id: string; path: string },
      { perspective, source, activity }: Pick<Mission["fields"], "perspective" | "source" | "activity">,
      resumed: boolean,
    ) => ({
      id,
      number: null,
      path,
      objective: goal,
      perspective,
      perspectiveSource: source,
      activity,
      resumed,
      broken: deck.broken,
    });
    if (same[0]) return succeed(answer(same[0], same[0].fields, true));

    const suggested = chosen ?? suggestPerspective(goal);
    if (!suggested || (!chosen && readProfile().ask === "always"))
      refuse(
        "perspective-needed",
        "A Mission needs a perspective, and the user chooses it.",
        `Ask them, then add \`--perspective\` with ${codeList(PERSPECTIVES, "or")}.`,
        { suggested },
      );
    const changes = new Changes(context);
    const fields = {
      status: "open",
      perspective: suggested,
      source: chosen ? "chosen" : "inferred",
      activity: suggested === "product_engineer" ? "product_framing" : "discover",
      earlierDrifts: project
        .deck("drift")
        .cards.filter(({ fields }) => fields.status === "open" || project.deck("task").get(fields.task))
        .map(({ id }) => id),
      created: changes.createdAfter(deck.cards),
    } as const;
    return succeed(answer(changes.create("mission", goal, fields, body), fields, false), changes.writes);
  },
});

export const resume = defineOperation({
  input: () => z.strictObject({ mission: optionalText() }),
  run: ({ project }, { mission }) => succeed(missionView(project, findMission(project, mission))),
});

export const missionList = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project }) =>
    succeed({
      missions: project.deck("mission").cards.map((mission) => missionSummary(project, mission)),
      broken: listBrokenMissionCards(project),
    }),
});

export const missionEdit = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      goal: z.optional(statement()),
      context: z.optional(prose()),
      perspective: z.optional(z.enum(PERSPECTIVES)),
      activity: z.optional(z.enum(ACTIVITIES)),
      asked: optionalText(),
    }),
  writes: always,
  run(context, { mission: id, goal, context: body, perspective, activity, asked }) {
    const mission = openMission(context.project, id);
    if ((goal ?? body ?? perspective ?? activity) === undefined)
      refuse("invalid-input", "Say what to change.");
    const isNewObjective = goal !== undefined && goal.normalize() !== mission.title.normalize();
    const changes = new Changes(context);
    pinFormat1Objective(changes, mission);
    changes.edit(mission, {
      // The `asked` of an earlier objective does not apply to this one.
      ...(isNewObjective && {
        asked: undefined,
        ...developerDecision(context.caller, asked, "change a Mission's objective"),
      }),
      ...(perspective && { perspective, source: "chosen" }),
      ...(activity && { activity }),
    });
    changes.rewrite(mission, (text) => reworded(text, goal, body));
    const { fields } = mission;
    return succeed(
      {
        id: mission.id,
        objective: goal ?? mission.title,
        perspective: perspective ?? fields.perspective,
        activity: activity ?? fields.activity,
        objectiveChanged: isNewObjective,
      },
      changes.writes,
    );
  },
});

const settingStatus = (status: "open" | "closed") =>
  defineOperation({
    input: () => z.strictObject({ mission: optionalText() }),
    writes: always,
    run(context, input) {
      const mission = findMission(context.project, input.mission, status === "open" ? "closed" : "open");
      const changes = new Changes(context);
      pinFormat1Objective(changes, mission);
      changes.edit(mission, { status });
      return succeed({ ...missionSummary(context.project, mission), status }, changes.writes);
    },
  });

export const missionClose = /* @__PURE__ */ settingStatus("closed");
export const missionReopen = /* @__PURE__ */ settingStatus("open");
