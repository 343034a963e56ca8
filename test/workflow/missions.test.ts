import { mkdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openProject, setProfile } from "../../workflow/index.ts";
import { shopOnMission, STEP_OUTPUTS } from "../support/missions.ts";
import { commitAll, filesOf, git, tempFolder } from "../support/projects.ts";
import { DRIFT, ORDER, STRAND_ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

// A criterion is its history, in order. `?` makes it optional.
test.for([
  [[], "pending"],
  [["? met"], "pending"],
  [["none"], "pending"],
  [["met"], "verified"],
  [["met", "met"], "verified"],
  [["met", "? not_met"], "verified"],
  [["met", "? met change"], "verified"],
  [["met", "none"], "pending"],
  [["met", "unverified"], "pending"],
  [["met", "not_met"], "not_achieved"],
  [["none", "not_met"], "not_achieved"],
  [["met change", "not_met"], "not_achieved"],
  [["not_met change"], "not_achieved"],
  [["not_met met"], "verified"],
  [["met not_met"], "not_achieved"],
  [["met unverified"], "pending"],
  [["met change"], "pending"],
  [["met delete"], "pending"],
  [["met touch"], "verified"],
  [["met crlf"], "verified"],
  [["met change restore"], "verified"],
  [["met change met"], "verified"],
  [["met reword"], "pending"],
  [["not_met reword"], "pending"],
  [["met reword met"], "verified"],
  [["met", "not_met remove"], "verified"],
  [["met remove"], "pending"],
] as const)("the Outcome of %j is %s", async ([histories, expected]) => {
  const { root, trama, evidence, outcome } = await shopOnMission();
  for (const [index, history] of histories.entries()) {
    const { id } = await trama.criterionAdd({
      text: `Criterion ${index}`,
      optional: history.startsWith("?"),
    });
    const file = `result-${index}.txt`;
    const steps = {
      change: () => writeFiles(root, { [file]: "failed\n" }),
      restore: () => writeFiles(root, { [file]: "passed\n" }),
      crlf: () => writeFiles(root, { [file]: "passed\r\n" }),
      delete: () => rmSync(join(root, file)),
      touch: () => utimesSync(join(root, file), 1, 1),
      reword: () => trama.criterionEdit({ id, text: "Other words" }),
      remove: () => trama.criterionRemove({ id }),
    };
    for (const step of history.split(" ").filter((word) => word !== "?" && word !== "none"))
      await (steps[step]?.() ??
        (step in steps ||
          trama.assess({
            criterion: id,
            result: step,
            verifier: "human:A tester",
            evidence: [await evidence(file)],
          })));
  }
  expect(await outcome()).toBe(expected);
});

test("a criterion lapses with what it cites, and not with layout or other elements; a broken record verifies nothing", async () => {
  const { trama, change, assessed, outcome, mission } = await shopOnMission();
  await assessed("cancel", "met", { refs: ["order/Paid"] });
  change(`.trama/model/${ORDER}`, ["still choosing", "choosing"]);
  change(`.trama/model/${ORDER}`, ["- `warehouse.PARCEL_PACKED` →", "*  `warehouse.PARCEL_PACKED`->"]);
  expect(await outcome()).toBe("verified");
  change(`.trama/model/${ORDER}`, ["`delivery.STARTED` → Shipped", "`delivery.STARTED` → Delivered"]);
  expect((await trama.resume()).criteria).toMatchObject([{ state: "unassessed", lapsed: true }]);
  change(`.trama/model/${ORDER}`, ["`delivery.STARTED` → Delivered", "`delivery.STARTED` → Shipped"]);
  expect(await outcome()).toBe("verified");

  const { path } = await trama.criterionAdd({ text: "Another" });
  change(path, ["optional: false", "optional: ["]);
  expect(await trama.resume({ mission })).toMatchObject({ outcome: "pending", broken: [{ path }] });
  await trama.rename({ ref: "order/Paid", name: "Settled" });
  expect((await trama.resume()).criteria[0].refs).toEqual(["order/Settled"]);
});

test("`verify` and `trace` assess a criterion themselves, and their Evidence lapses with the Model", async () => {
  const { root, trama, change, outcome } = await shopOnMission();
  const criterion = (await trama.criterionAdd({ text: "No order is stranded", refs: ["order/Paid"] })).id;
  const by = async (mechanism: string, log?: string) =>
    (await openProject({ root, cwd: root }).assessByTrama({ criterion, mechanism, log })).result;
  expect([await by("verify"), await outcome()]).toEqual(["met", "verified"]);
  change(`.trama/model/${ORDER}`, STRAND_ORDER);
  expect([await outcome(), await by("verify"), await by("trace", "sample.jsonl"), await outcome()]).toEqual([
    "pending",
    "not_met",
    "met",
    "verified",
  ]);
  change("sample.jsonl", ['"Paid"', '"Shipped"']);
  expect([await outcome(), await by("trace", "sample.jsonl")]).toEqual(["pending", "not_met"]);
  change("sample.jsonl", [/.*"order".*\n/g, ""]);
  expect((await trama.assessByTrama({ criterion, mechanism: "trace", log: "sample.jsonl" })).result).toBe(
    "unverified",
  );
});

test("an agent cannot talk a Mission into `verified`", async () => {
  const { root, trama, agent, assessed, evidence, execution, outcome } = await shopOnMission();
  const builder = agent("builder");
  const codeOf = (attempt) =>
    attempt.then(
      () => "accepted",
      ({ code }) => code,
    );
  await assessed("Holds", "met");
  const id = await assessed("Fails", "not_met", { refs: ["order/Shipped"] });
  const claim = async (verifier: string, on?: string) =>
    codeOf(
      builder.assess({
        criterion: id,
        result: "met",
        verifier,
        evidence: [on ?? (await evidence("ok.txt"))],
      }),
    );
  expect([
    await codeOf(builder.criterionRemove({ id })),
    await codeOf(builder.criterionEdit({ id, optional: true })),
    await codeOf(builder.criterionEdit({ id, text: "Easier" })),
    await codeOf(builder.assessByTrama({ criterion: id, mechanism: "verify" })),
    await claim("mechanism:trace"),
    await claim("mechanism: Verify"),
  ]).toEqual([...Array(3).fill("developer-only"), "model-only", "invalid-verifier", "invalid-verifier"]);

  writeFiles(root, {
    "one.jsonl": '{"machine":"order","event":"cart.CHECKED_OUT","state":"Awaiting payment"}\n',
  });
  const traced = await builder.assessByTrama({ criterion: id, mechanism: "trace", log: "one.jsonl" });
  expect(traced).toMatchObject({
    result: "unverified",
    note: "The log takes no Transition of `order/Shipped`.",
  });
  expect(await claim("mechanism:tests", traced.evidence[0])).toBe("execution-failed");
  await trama.executionUpdate({ id: execution, status: "failed" });
  expect([await claim("mechanism:tests"), await outcome()]).toEqual(["execution-failed", "pending"]);
  await builder.criterionRemove({ id, asked: "Drop it" });
  expect(await outcome()).toBe("verified");
});

test("a Drift on what a criterion cites is shown, and its fix is an Execution of whoever finished it", async () => {
  const { trama, assessed } = await shopOnMission();
  await assessed("Holds", "met", { refs: [DRIFT.refs[0].split("/")[0]] });
  await trama.driftNew({ ...DRIFT, title: "Elsewhere", refs: ["clock"] });
  const { id } = await trama.driftNew(DRIFT);
  expect((await trama.resume()).drifts).toMatchObject([{ id }]);
  await trama.driftResolve({ id, fixCode: true });
  await trama.taskMove({ id: "T1", column: "done" });
  await trama.taskClear();
  expect(await trama.resume()).toMatchObject({
    drifts: [],
    executions: [{ title: "Test it" }, { status: "completed", actor: "human" }],
  });
  await trama.missionClose();
  expect(await trama.missionReopen()).toMatchObject({ status: "open" });
});

test("only a person or a mechanism assesses, on Evidence of the same Mission that holds", async () => {
  const { root, trama, agent, refused, evidence, execution, mission } = await shopOnMission();
  const criterion = (await trama.criterionAdd({ text: "It works" })).id;
  const assessment = {
    criterion,
    result: "met",
    verifier: "human:A tester",
    evidence: [await evidence("a.txt")],
  };
  await refused("invalid-verifier", () => trama.assess({ ...assessment, verifier: "agent:me" }));
  await refused("evidence-needed", () => trama.assess({ ...assessment, evidence: [] }));
  await refused("developer-only", () => agent("me").assess(assessment));
  await refused("developer-only", () => agent("me").evidenceAdd({ execution, attestation: "Looks fine." }));
  await agent("me").assess({ ...assessment, asked: "I checked it." });
  writeFiles(root, { "a.txt": "other" });
  await refused("evidence-changed", () => trama.assess(assessment));

  const other = (await trama.start({ goal: "Another", perspective: "fde" })).id;
  await refused("ambiguous-mission", () => trama.resume());
  const foreign = (await trama.criterionAdd({ mission: other, text: "Else" })).id;
  await refused("other-mission", () => trama.assess({ ...assessment, criterion: foreign }));
  await trama.missionClose({ mission });
  await refused("mission-closed", () => trama.executionUpdate({ id: execution, status: "completed" }));
});

test("an assessment records new Evidence with its check, under the same guards, or nothing at all", async () => {
  const { root, trama, agent, refused } = await shopOnMission();
  const criterion = (await trama.criterionAdd({ text: "It works" })).id;
  const met = { criterion, result: "met", verifier: "mechanism:tests" };
  writeFiles(root, { "log.txt": "passed", ".env": "KEY=1" });
  const before = filesOf(root);
  await refused("unknown-file", () => trama.assess({ ...met, file: "none.txt" }));
  await refused("secret-evidence", () => trama.assess({ ...met, file: ".env" }));
  await refused("developer-only", () => agent("a").assess({ ...met, attestation: "Seen." }));
  expect(filesOf(root)).toEqual(before);
  await agent("a").assess({ ...met, file: "log.txt" });
  const { outcome, executions, evidence } = await trama.resume();
  expect([outcome, executions.at(-1), evidence]).toMatchObject([
    "verified",
    { id: evidence[0].execution, title: "Check: It works", status: "completed", actor: "agent", by: "a" },
    [{ file: "log.txt" }],
  ]);
});

test("Evidence outside the project, or that is a secret, is refused", async () => {
  const { root, trama, execution, refused } = await shopOnMission();
  const outside = tempFolder();
  writeFiles(outside, { "report.txt": "" });
  writeFiles(root, { ".env.local": "KEY=1", "config/secrets/db.txt": "", "deploy.pem": "" });
  symlinkSync(join(outside, "report.txt"), join(root, "out.txt"));
  symlinkSync(".env.local", join(root, "innocent.txt"));
  const add = (input) => () => trama.evidenceAdd({ execution, ...input });
  for (const file of [
    "../x.txt",
    join(outside, "report.txt"),
    "out.txt",
    ".git/config",
    ".trama/local/.gitignore",
  ])
    await refused("outside-project", add({ file }));
  for (const file of [".env.local", "innocent.txt", "config/secrets/db.txt", "deploy.pem"])
    await refused("secret-evidence", add({ file }));
  for (const url of [
    "https://me:hunter2@example.invalid/",
    "https://example.invalid/?access_token=hunter2",
    "https://example.invalid/#api_key=hunter2",
  ])
    expect((await refused("secret-evidence", add({ url }))).message).not.toContain("hunter2");
  await refused("invalid-url", add({ url: "file:///etc/hosts" }));
  await refused("unknown-file", add({ file: "config" }));
});

test("a linked Proposal's Tasks are Executions, and stay when the Board is cleared", async () => {
  const { root, trama, apply, agent, refused } = await shopOnMission();
  const { id } = await apply({ "system.md": ["tea", "fine tea"] });
  for (const ref of ["cart", "payment"]) await trama.taskNew({ title: ref, refs: [ref], proposal: id });
  await refused("unknown-execution", () => trama.evidenceAdd({ execution: "T1", file: "gift.mmd" }));
  await trama.missionLinkProposal({ id });
  await agent("builder").taskNext({ claim: true });
  const statuses = async () =>
    (await trama.resume()).executions.slice(1).map(({ title, status }) => `${title} ${status}`);
  expect(await statuses()).toEqual(["cart in_progress", "payment planned"]);
  await trama.taskMove({ id: "T1", column: "done" });
  await trama.evidenceAdd({ execution: "T1", file: join(root, "gift.mmd") });
  await trama.taskClear();
  await trama.taskDelete({ id: "T2" });
  const { executions, evidence, outcome } = await trama.resume();
  expect([await statuses(), evidence[0].execution, outcome]).toEqual([
    ["cart completed", "payment cancelled"],
    executions[1].task,
    "pending",
  ]);
});

test("readiness goes stale with the objective, the contract or a linked item, and only linked items show", async () => {
  const { root, trama, refused, change } = await shopOnMission();
  await refused("invalid-readiness", () => trama.readinessAssess({ status: "ready", gaps: ["Data"] }));
  await refused("invalid-readiness", () => trama.readinessAssess({ status: "blocked" }));
  expect((await trama.readinessShow()).status).toBe("not_assessed");
  writeFiles(root, { ".mcp.json": '{"mcpServers": {"db": {"command": "db"}}}' });
  const { id } = await trama.knowledgeAdd({ text: "Few return tea", sources: ["support"] });
  const states = [];
  for (const act of [
    () => trama.missionEdit({ goal: "Returns" }),
    () => trama.criterionAdd({ text: "It works" }),
    () => trama.missionLinkKnowledge({ id }),
    () => trama.knowledgeRevise({ id, text: "Some return tea" }),
    () => trama.missionLinkCapability({ id: "db" }),
    () => change(".mcp.json", ['"command": "db"', '"command": "other"']),
    () => change(".mcp.json", "{"),
  ]) {
    await trama.readinessAssess({ status: "ready" });
    await trama.knowledgeAdd({ text: "Unrelated", sources: ["hearsay"] });
    expect((await trama.readinessShow()).status).toBe("ready");
    await act();
    const { readiness, capabilities } = await trama.resume();
    expect(readiness.status).toBe("stale");
    states.push(...capabilities.map(({ state }) => state));
  }
  rmSync(join(root, ".mcp.json"));
  expect(await trama.resume()).toMatchObject({
    knowledge: [{ id, statement: "Some return tea", revision: 2 }],
    capabilities: [{ state: "missing" }],
  });
  expect(states).toEqual(["observed", "changed", "unverified"]);
});

test("a Mission needs no project, and a perspective that is chosen or openly inferred", async () => {
  vi.stubEnv("XDG_CONFIG_HOME", tempFolder());
  const root = tempFolder();
  const trama = openProject({ cwd: root });
  const goal = "Ship the pilot for the customer";
  await expect(trama.start({ goal })).rejects.toMatchObject({ code: "perspective-needed" });
  setProfile({ perspective: "auto", ask: "always" });
  await expect(trama.start({ goal })).rejects.toMatchObject({ details: { suggested: "fde" } });
  setProfile({ ask: "in-terminal" });
  const { id, ...first } = await trama.start({ goal });
  expect(first).toMatchObject({
    perspective: "fde",
    perspectiveSource: "inferred",
    activity: "discover",
    resumed: false,
  });
  mkdirSync(join(root, "src"));
  expect(await openProject({ cwd: join(root, "src") }).start({ goal, perspective: "mixed" })).toMatchObject({
    id,
    resumed: true,
    files: [],
  });
  await trama.missionClose();
  expect(await trama.start({ goal, perspective: "product_engineer" })).toMatchObject({
    resumed: false,
    activity: "product_framing",
  });
});

test("two branches that add records to one Mission merge without a conflict, and their differing revisions fork", async () => {
  const { root, trama, assessed, evidence } = await shopOnMission();
  const shared = await assessed("shared", "not_met");
  const knowledge = (await trama.knowledgeAdd({ text: "One", sources: ["a"] })).id;
  commitAll(root);
  for (const branch of ["left", "right"]) {
    git(root, "checkout", "-b", branch, "main");
    await assessed(branch, "met");
    await trama.criterionEdit({ id: shared, text: `Shared, said ${branch}` });
    await trama.assess({
      criterion: shared,
      result: "met",
      verifier: "mechanism:tests",
      evidence: [await evidence(`again-${branch}.txt`)],
    });
    await trama.knowledgeRevise({ id: knowledge, text: branch });
    await trama.missionLinkKnowledge({ id: knowledge });
    await trama.readinessAssess({ status: "preparing", gaps: [branch] });
    await trama.missionDefineSubmit(STEP_OUTPUTS[0]);
    commitAll(root);
  }
  git(root, "merge", "left");
  expect(await trama.resume()).toMatchObject({
    outcome: "pending",
    contract: { revision: 5 },
    criteria: [{ state: "forked" }, { text: "left", state: "met" }, { text: "right", state: "met" }],
    knowledge: [{ revision: 3 }],
    define: { next: "business_discovery" },
    forks: [{ kind: "criterion" }, { kind: "readiness" }, { kind: "knowledge" }],
    broken: [],
  });
});
