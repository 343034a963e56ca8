import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { buildHistory } from "../../workflow/missions/supersession.ts";
import { mergeRecords, runOnBranches } from "../support/mission-branches.ts";
import { shopOnMission, STEP_OUTPUTS } from "../support/missions.ts";
import { copyOf, tempFolder } from "../support/projects.ts";
import { DRIFT } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const getRealTime = Date.now;
const setClockOffset = (minutes: number) =>
  vi.spyOn(Date, "now").mockImplementation(() => getRealTime() + minutes * 60_000);
afterEach(() => vi.restoreAllMocks());

async function createMission() {
  const root = tempFolder();
  const trama = openProject(root);
  await trama.start({ goal: "A fast shop", perspective: "product_engineer" });
  const { id } = await trama.criterionAdd({ text: "Loads" });
  const execution = (await trama.executionStart({ title: "Measure" })).id;
  const evidence = [(await trama.evidenceAdd({ execution, attestation: "Measured" })).id];
  const assess = (project, result: string) =>
    project.assess({ criterion: id, result, verifier: "mechanism:tests", evidence });
  return { root, trama, id, assess };
}

test("a record supersedes an earlier one that has a later creation time, for every kind", async () => {
  const { root, trama, id, assess } = await createMission();
  const knowledge = (await trama.knowledgeAdd({ text: "Initial", sources: ["a"] })).id;
  await trama.missionLinkKnowledge({ id: knowledge });
  for (const [clockOffset, text, result] of [
    [5, "Earlier", "met"],
    [-5, "Later", "not_met"],
  ] as const) {
    setClockOffset(clockOffset);
    await trama.criterionEdit({ id, text });
    await assess(trama, "met");
    await assess(trama, result);
    await trama.knowledgeRevise({ id: knowledge, text });
    writeFiles(root, { "CLAUDE.md": text });
    await trama.missionLinkCapability({ id: "CLAUDE.md" });
    await trama.readinessAssess({ status: "preparing", gaps: [text] });
    const { step, output } = STEP_OUTPUTS[0];
    await trama.missionDefineSubmit({ step, output: { ...output, original_intent: text }, revise: true });
  }
  const mission = await trama.resume();
  expect(mission).toMatchObject({
    outcome: "not_achieved",
    contract: { history: [{ text: "Loads" }, { text: "Earlier" }, { text: "Later" }] },
    criteria: [{ text: "Later" }],
    knowledge: [{ statement: "Later", revision: 3 }],
    capabilities: [{ state: "observed" }],
    readiness: { status: "preparing", gaps: ["Later"] },
    forks: [],
  });
  expect(mission.criteria[0].assessments.at(-1)).toMatchObject({ result: "not_met", status: "current" });
  expect(readFileSync(join(root, mission.define.steps[0].path), "utf8")).toContain("Later");
});

test("a Drift's fix is an Execution only if the Drift was filed after the Mission started, whatever the clocks", async () => {
  const { trama } = await shopOnMission();
  await trama.missionClose();
  setClockOffset(5);
  const earlierDrift = await trama.driftNew({ ...DRIFT, title: "Earlier" });
  setClockOffset(0);
  await trama.start({ goal: "Another", perspective: "fde" });
  await trama.criterionAdd({ text: "Holds", refs: DRIFT.refs });
  setClockOffset(-5);
  const laterDrift = await trama.driftNew({ ...DRIFT, title: "Later" });
  for (const { id } of [earlierDrift, laterDrift]) await trama.driftResolve({ id, fixCode: true });
  const fixTask = (await trama.taskList()).tasks.find(({ drift }) => drift === laterDrift.id);
  expect((await trama.resume()).executions).toMatchObject([{ task: fixTask.id }]);
});

test("forked revisions of a criterion are reported, refuse decisions, and keep their assessments when resolved", async () => {
  const { root, trama, id, assess } = await createMission();
  const reviseAndAssess = (text: string, result: string) => async (project) => {
    await project.criterionEdit({ id, text });
    await assess(project, result);
  };
  await runOnBranches(root, reviseAndAssess("Loads in 1 s", "not_met"), reviseAndAssess("Loads fast", "met"));
  const { outcome, criteria, forks } = await trama.resume();
  expect([outcome, criteria, forks]).toMatchObject([
    "pending",
    [{ state: "forked" }],
    [{ kind: "criterion" }],
  ]);
  expect((await trama.status({ refresh: true })).missions).toMatchObject([{ forkCount: 1 }]);
  expect(readFileSync(join(root, ".trama/local/reports/status.md"), "utf8")).toMatch(/Forks[^]*Loads in 1 s/);
  await expect(assess(trama, "met")).rejects.toMatchObject({ code: "forked-record" });

  const findRecordId = (text: string) => forks[0].records.find((record) => record.text === text).id;
  const keep = findRecordId("Loads in 1 s");
  await expect(openProject({ root, as: "bot" }).missionResolve({ keep })).rejects.toMatchObject({
    code: "developer-only",
  });
  await expect(trama.missionResolve({ keep, expectedVersion: "0" })).rejects.toMatchObject({
    code: "card-changed",
  });
  const otherClone = openProject(copyOf(root));
  await trama.missionResolve({ keep, expectedVersion: forks[0].version });
  expect(await trama.resume()).toMatchObject({
    outcome: "not_achieved",
    criteria: [{ id, text: "Loads in 1 s" }],
    forks: [],
  });
  await expect(trama.missionResolve({ keep })).rejects.toMatchObject({ code: "unknown-fork" });

  // Keeping the weaker revision does not discard the other branch's `not_met`.
  await otherClone.missionResolve({ keep: findRecordId("Loads fast") });
  expect(await otherClone.resume()).toMatchObject({ outcome: "pending", forks: [{ kind: "assessment" }] });
});

test("a removal on one branch does not hide a revision on the other", async () => {
  const { root, trama, id } = await createMission();
  await runOnBranches(
    root,
    (project) => project.criterionEdit({ id, text: "Loads in 1 s" }),
    (project) => project.criterionRemove({ id }),
  );
  const { criteria, forks } = await trama.resume();
  expect(criteria).toMatchObject([{ text: "Loads in 1 s", state: "forked" }]);
  await trama.missionResolve({ keep: forks[0].records.find(({ state }) => state === "removed").id });
  expect(await trama.resume()).toMatchObject({ criteria: [], forks: [] });
});

test("a fork of readiness, a DEFINE step, a link or Knowledge prevents `verified` until it is resolved", async () => {
  const { root, trama, assess } = await createMission();
  await assess(trama, "met");
  const knowledge = (await trama.knowledgeAdd({ text: "Initial", sources: ["a"] })).id;
  await trama.missionLinkKnowledge({ id: knowledge });
  const writeRecords = (text: string) => async (project, branchRoot: string) => {
    await project.knowledgeRevise({ id: knowledge, text });
    writeFiles(branchRoot, { "CLAUDE.md": text });
    await project.missionLinkCapability({ id: "CLAUDE.md" });
    await project.readinessAssess({ status: "preparing", gaps: [text] });
    const { step, output } = STEP_OUTPUTS[0];
    await project.missionDefineSubmit({ step, output: { ...output, original_intent: text } });
    await project.missionDefineSubmit(STEP_OUTPUTS[1]);
  };
  await runOnBranches(root, writeRecords("left"), writeRecords("right"));
  const mission = await trama.resume();
  expect(mission).toMatchObject({
    outcome: "pending",
    readiness: { status: "forked" },
    define: { steps: [] },
    capabilities: [{ state: "forked" }],
    knowledge: [{ forked: true }],
    forks: [{ kind: "readiness" }, { kind: "step" }, { kind: "link" }, { kind: "knowledge" }],
  });
  for (const decide of [
    () => trama.knowledgeRevise({ id: knowledge, text: "Third" }),
    () => trama.missionDefineSubmit(STEP_OUTPUTS[0]),
    () => trama.missionExport({ knowledge: [knowledge] }),
  ])
    await expect(decide()).rejects.toMatchObject({ code: "forked-record" });

  for (const { kind, records } of mission.forks) {
    const keep = records.find(({ text, state }) => text.startsWith("left") || state === "observed").id;
    await (kind === "knowledge" ? trama.knowledgeResolve({ keep }) : trama.missionResolve({ keep }));
  }
  expect(await trama.resume()).toMatchObject({
    outcome: "verified",
    readiness: { gaps: ["left"] },
    define: { next: "requirements" },
    capabilities: [{ state: "observed" }],
    knowledge: [{ id: knowledge, statement: "left" }],
    forks: [],
  });
});

test("a format 1 assessment that is merged later forks, even if its creation time is earlier", async () => {
  const root = copyOf(join(import.meta.dirname, "../fixtures/format-1"));
  const trama = openProject(root);
  await trama.assess({ criterion: "c6m463n8", result: "met", verifier: "human:A", attestation: "Seen" });
  expect((await trama.resume()).outcome).toBe("verified");
  const directory = join(root, ".trama/missions/m154848i-fewer-carts-are-abandoned/assessments");
  const notMet = readFileSync(join(directory, "h5kfr7bt-not-met-at-most-15-of-100-carts-are-aban.md"));
  writeFileSync(join(directory, "merged01-not-met.md"), notMet);
  expect(await trama.resume()).toMatchObject({ outcome: "pending", forks: [{ kind: "assessment" }] });
});

test("the records of a `supersedes` cycle are all heads", () => {
  const createRecord = (id: string, ...supersedes: string[]) => ({ id, fields: { supersedes } });
  const records = [createRecord("a", "b"), createRecord("b", "a"), createRecord("c")];
  const { heads, nextSupersedes } = buildHistory(records);
  expect(heads).toEqual(records);
  expect(buildHistory([...records, createRecord("d", ...nextSupersedes)]).heads).toMatchObject([{ id: "d" }]);
});

test("ordering a chain of 10,000 records reads each a constant number of times", () => {
  let readCount = 0;
  const records = Array.from({ length: 10_000 }, (_, index) => ({
    id: `r${index}`,
    get fields() {
      readCount++;
      return { supersedes: [`r${index + 1}`] };
    },
  }));
  const history = buildHistory(records);
  expect([history.heads.length, history.records.at(-1).id]).toEqual([1, "r0"]);
  expect(readCount).toBeLessThan(5 * records.length);
});

/** The oracle reads no `supersedes` and no time: an event's `past` is what its branch held when it was written. */
function computeExpectedState(events: Set<any>) {
  const listHeads = (kind: string) => {
    const ofKind = [...events].filter((event) => event.kind === kind);
    return ofKind.filter((event) => !ofKind.some(({ past }) => past.has(event)));
  };
  const hasOneValue = (heads) => heads.every(({ value }) => value === heads[0].value);
  const revisions = listHeads("edit");
  if (!hasOneValue(revisions)) return "forked";
  const isCurrent = ({ past }) => revisions.some((revision) => past.has(revision));
  const assessments = listHeads("assess");
  if (!assessments.some(isCurrent)) return "unassessed";
  const relevant = assessments.filter((event) => isCurrent(event) || event.value === "not_met");
  return hasOneValue(relevant) ? relevant[0].value : "forked";
}

test("with any clock skew and any merges, the Outcome depends only on what supersedes what", async () => {
  const { root: baseRoot, id, assess } = await createMission();
  const commandArbitrary = fc.record({
    branchIndex: fc.nat(2),
    clockOffset: fc.integer({ min: -600, max: 600 }),
    action: fc.constantFrom(
      "met",
      "met",
      "met",
      "not_met",
      "not_met",
      "unverified",
      "edit",
      "merge",
      "merge",
    ),
  });
  const observedStates = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(commandArbitrary, { minLength: 3, maxLength: 10, size: "max" }),
      async (commands) => {
        const firstRevision = { kind: "edit", value: "Loads", past: new Set() };
        const branches = [0, 1, 2].map(() => ({
          root: copyOf(baseRoot),
          events: new Set<any>([firstRevision]),
        }));
        async function mergeAndCheck(source, target) {
          mergeRecords(source.root, target.root);
          target.events = target.events.union(source.events);
          const state = computeExpectedState(target.events);
          observedStates.add(state);
          expect(await openProject(target.root).resume()).toMatchObject({
            outcome: { met: "verified", not_met: "not_achieved" }[state] ?? "pending",
            criteria: [{ state }],
          });
        }
        for (const [index, { branchIndex, clockOffset, action }] of commands.entries()) {
          setClockOffset(clockOffset);
          const branch = branches[branchIndex];
          if (action === "merge") {
            await mergeAndCheck(branches[(branchIndex + 1) % 3], branch);
            continue;
          }
          const trama = openProject(branch.root);
          const [kind, value] = action === "edit" ? ["edit", `Revision ${index}`] : ["assess", action];
          try {
            await (kind === "edit" ? trama.criterionEdit({ id, text: value }) : assess(trama, value));
            branch.events.add({ kind, value, past: new Set(branch.events) });
          } catch (error) {
            expect([error.code, computeExpectedState(branch.events)]).toEqual(["forked-record", "forked"]);
          }
        }
        for (const source of branches.slice(1)) await mergeAndCheck(source, branches[0]);
      },
    ),
    { seed: 14, numRuns: 25 },
  );
  expect([...observedStates].sort()).toEqual(["forked", "met", "not_met", "unassessed", "unverified"]);
});
