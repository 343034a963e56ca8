import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { shopOnMission } from "../support/missions.ts";
import { commitAll, copyOf } from "../support/projects.ts";

const LAPSED = {
  outcome: "pending",
  criteria: [{ state: "unassessed", lapsed: true, lapseReason: "objective" }],
};

test("a new objective lapses the assessments, and an agent needs `asked` to set one", async () => {
  const { trama, agent, assessed, outcome, refused, read, change } = await shopOnMission();
  await assessed("Holds", "met");
  const { path, objective } = await trama.resume();
  await refused("developer-only", () => agent("bot").missionEdit({ goal: "Double the revenue" }));
  await agent("bot").missionEdit({ goal: objective, context: "More context." });
  expect(await outcome()).toBe("verified");

  await agent("bot").missionEdit({ goal: "Double the revenue", asked: "Aim higher" });
  expect(await trama.resume()).toMatchObject(LAPSED);
  expect(read(path)).toContain("asked: Aim higher");
  await trama.missionEdit({ goal: objective });
  expect([await outcome(), read(path).includes("asked")]).toEqual(["verified", false]);
  change(path, ["return goods", "return goods for free"]);
  expect(await trama.resume()).toMatchObject(LAPSED);
});

function openFormat1Mission() {
  const root = copyOf(join(import.meta.dirname, "../fixtures/format-1"));
  const file = join(root, ".trama/missions/m154848i-fewer-carts-are-abandoned/mission.md");
  function writeObjective(objective: string, modifiedTime = "2030-01-01") {
    writeFileSync(file, readFileSync(file, "utf8").replace(/^# .*/m, `# ${objective}`));
    utimesSync(file, new Date(modifiedTime), new Date(modifiedTime));
  }
  return { root, trama: openProject(root), writeObjective };
}

test("a new objective lapses format 1 assessments, by command or by hand", async () => {
  const byCommand = openFormat1Mission();
  // It has the same slug as the stored objective.
  await byCommand.trama.missionEdit({ goal: "Fewer carts are abandoned?" });
  expect(await byCommand.trama.resume()).toMatchObject(LAPSED);

  const byHand = openFormat1Mission();
  byHand.writeObjective("Double the revenue");
  expect(await byHand.trama.resume()).toMatchObject(LAPSED);
  await byHand.trama.assess({
    criterion: "c6m463n8",
    result: "met",
    verifier: "human:A",
    attestation: "Seen",
  });
  expect((await byHand.trama.resume()).outcome).toBe("verified");
});

test("a format 1 Mission whose objective was changed before its assessment keeps its Outcome", async () => {
  const { root, trama, writeObjective } = openFormat1Mission();
  writeObjective("More orders", "2027-01-06T06:36:53Z");
  expect((await trama.resume()).outcome).toBe("verified");

  // A checkout resets the modification time, and then the commit of the assessment has the objective.
  commitAll(root);
  writeObjective("More orders");
  expect((await trama.resume()).outcome).toBe("verified");
  writeObjective("Double the revenue");
  commitAll(root);
  expect(await trama.resume()).toMatchObject(LAPSED);
});

test("a decision on a criterion is refused unless it has `expectedVersion`", async () => {
  const { trama, assessed, refused } = await shopOnMission();
  const id = await assessed("Holds", "met");
  const assessment = { criterion: id, result: "met", verifier: "human:A", attestation: "Seen" };
  const getVersion = async () => (await trama.resume()).criteria[0].version;
  for (const changeCriterion of [
    () => trama.criterionEdit({ id, text: "Holds always" }),
    () => trama.missionEdit({ goal: "Another objective" }),
    () => trama.assess({ ...assessment, result: "not_met" }),
  ]) {
    const expectedVersion = await getVersion();
    await changeCriterion();
    await refused("card-changed", () => trama.assess({ ...assessment, expectedVersion }));
    await refused("card-changed", () => trama.criterionEdit({ id, text: "Other", expectedVersion }));
    await refused("card-changed", () => trama.criterionRemove({ id, expectedVersion }));
  }
  await trama.assess({ ...assessment, expectedVersion: await getVersion() });
  expect((await trama.resume()).outcome).toBe("verified");
});
