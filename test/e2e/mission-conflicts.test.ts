import { expect, test } from "vitest";
import { runOnBranches } from "../support/mission-branches.ts";
import { shopOnMission } from "../support/missions.ts";
import { trama as runTrama } from "../support/projects.ts";

const CONFLICT = [/^# .*/m, "<<<<<<< HEAD\n$&\n=======\n# Other\n>>>>>>> other"] as [RegExp, string];

test("the CLI and the report name the file and line of a conflict in a record or in `mission.md`", async () => {
  const { root, trama, change, read } = await shopOnMission();
  function insertConflict(path: string) {
    change(path, CONFLICT);
    return `${path}:${read(path).split("\n").indexOf("<<<<<<< HEAD") + 1}`;
  }
  const knowledge = await trama.knowledgeAdd({ text: "Few return tea", sources: ["support"] });
  await trama.missionLinkKnowledge({ id: knowledge.id });
  const recordLocation = insertConflict((await trama.criterionAdd({ text: "It works" })).path);
  const knowledgeLocation = insertConflict(knowledge.path);
  const { stderr } = runTrama(root, ["resume"]);
  expect(stderr).toContain(recordLocation);
  expect(stderr).toContain(knowledgeLocation);

  const missionLocation = insertConflict((await trama.resume()).path);
  expect(runTrama(root, ["resume"])).toMatchObject({ stderr: expect.stringContaining(missionLocation) });
  const status = runTrama(root, ["status", "--refresh"]);
  expect(status.stdout).toContain("No Mission can be read.");
  for (const location of [missionLocation, recordLocation]) expect(status.stderr).toContain(location);
  expect(read(".trama/local/reports/status.md")).toContain(missionLocation);
});

test("`resume` lists a fork, and `mission resolve` resolves it", async () => {
  const { root, trama, outcome } = await shopOnMission();
  const criterion = (await trama.criterionAdd({ text: "It works" })).id;
  const assess = (result: string) => (project) =>
    project.assess({ criterion, result, verifier: "human:A", attestation: "Seen" });
  const [met, notMet] = await runOnBranches(root, assess("met"), assess("not_met"));
  const { stdout } = runTrama(root, ["resume"]);
  for (const text of ["Outcome: pending", "## Forks", "trama mission resolve --keep", met.id, notMet.id])
    expect(stdout).toContain(text);
  expect(runTrama(root, ["mission", "resolve", "--keep", notMet.id]).stdout).toContain("Kept assessment");
  expect(await outcome()).toBe("not_achieved");
});
