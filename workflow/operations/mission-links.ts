import * as z from "zod/mini";
import { nearestName } from "../../compiler/nearest-name.ts";
import { code, codeList, didYouMean } from "../../compiler/wording.ts";
import { cardView, findCard } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { flag, optionalText, statement } from "../input-fields.ts";
import { listReadinessForks, toForkView } from "../missions/forks.ts";
import {
  getLinkHistories,
  getReadinessHistory,
  linkedTo,
  readinessBasis,
  readinessView,
} from "../missions/linked.ts";
import { addRecord, findMission, lineOf, listBrokenRecords, openMission } from "../missions/records.ts";
import { READINESS } from "../missions/words.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";

interface Target {
  readonly id: string;
  readonly title: string;
  readonly hash?: string;
}

function findCapability({ capabilities: { capabilities } }: Project, argument: string): Target {
  const named = capabilities.filter(
    ({ id, name, path }) => id === argument || name === argument || path === argument,
  );
  if (named.length > 1)
    refuse(
      "ambiguous-capability",
      `${code(argument)} names several: ${codeList(named.map(({ id }) => id))}.`,
      "Give the whole ID.",
    );
  const hint = (): string =>
    didYouMean(
      nearestName(
        argument,
        capabilities.flatMap(({ id, name }) => [id, name]),
      ),
      "`trama capabilities` lists them.",
    );
  const { id, hash } =
    named[0] ?? refuse("unknown-capability", `The project declares no capability ${code(argument)}.`, hint());
  return { id, title: id, hash };
}

/** Linking again is harmless, and takes a capability as it is now. */
const linking = (
  type: "knowledge" | "capability" | "proposal",
  find: (project: Project, argument: string) => Target,
) =>
  defineOperation({
    input: () => z.strictObject({ mission: optionalText(), id: z.string(), remove: flag() }),
    writes: always,
    run(context, { id, remove, ...input }) {
      const { project } = context;
      const mission = openMission(project, input.mission);
      const histories = getLinkHistories(project, mission, type);
      // What is gone can still be unlinked.
      const target: Target = remove && histories.has(id) ? { id, title: id } : find(project, id);
      const { records = [], heads = [], nextSupersedes = [] } = histories.get(target.id) ?? {};
      const isLinked = heads.length > 0 && heads.every(({ fields }) => fields.hash === (target.hash ?? null));
      const changes = new Changes(context);
      if (remove) for (const { path } of records) changes.put({ path, text: null });
      else if (!isLinked)
        addRecord(changes, mission, "link", target.title, {
          type,
          target: target.id,
          hash: target.hash,
          supersedes: nextSupersedes,
        });
      return succeed(
        { mission: mission.id, type, id: target.id, title: target.title, linked: !remove },
        changes.writes,
      );
    },
  });

export const missionLinkKnowledge = /* @__PURE__ */ linking("knowledge", (project, id) => {
  const card = findCard(project, "knowledge", id);
  return { id: lineOf(card), title: card.title };
});
export const missionLinkCapability = /* @__PURE__ */ linking("capability", findCapability);
export const missionLinkProposal = /* @__PURE__ */ linking("proposal", (project, id) =>
  findCard(project, "proposal", id),
);

export const readinessAssess = defineOperation({
  input: () =>
    z.strictObject({
      mission: optionalText(),
      status: z.enum(READINESS),
      gaps: z._default(z.array(statement()), []),
      blocker: z.optional(statement()),
    }),
  writes: always,
  run(context, { status, gaps, blocker, ...input }) {
    const { project } = context;
    const mission = openMission(project, input.mission);
    if (status === "ready" && (gaps.length > 0 || blocker))
      refuse("invalid-readiness", "A Mission with a gap or a blocker is not `ready`.");
    if (status === "blocked" && !blocker)
      refuse("invalid-readiness", "`blocked` has to name its blocker.", "Add `--blocker`.");
    const changes = new Changes(context);
    const basis = readinessBasis(project, mission, linkedTo(project, mission));
    const card = addRecord(changes, mission, "readiness", `Readiness: ${status.replace("_", " ")}`, {
      status,
      gaps,
      blocker,
      basis,
      supersedes: getReadinessHistory(project, mission).nextSupersedes,
    });
    return succeed(
      { ...cardView(project, card), mission: mission.id, status, gaps, blocker: blocker ?? null },
      changes.writes,
    );
  },
});

export const readinessShow = defineOperation({
  input: () => z.strictObject({ mission: optionalText() }),
  run({ project }, input) {
    const mission = findMission(project, input.mission);
    return succeed({
      mission: mission.id,
      ...readinessView(project, mission, linkedTo(project, mission)),
      forks: listReadinessForks(project, mission).map((fork) => toForkView(project, fork)),
      broken: listBrokenRecords(project, mission, ["readiness"]),
    });
  },
});
