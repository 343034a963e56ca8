import { execFile } from "node:child_process";
import { existsSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { isFileLocked } from "../../workflow/store/file-lock.ts";
import { failWrite } from "../support/interrupt.cjs";
import {
  cleanEnv,
  commitAll,
  copyOf,
  filesOf,
  git,
  tempFolder,
  TRAMA,
  tramaJson,
} from "../support/projects.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";

const INTERRUPT = join(import.meta.dirname, "../support/interrupt.cjs");

/** Runs the built command beside others. */
const start = (cwd: string, args: string[], env = {}) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      ["--require", INTERRUPT, TRAMA, ...args, "--json"],
      { cwd, env: { ...cleanEnv, ...env } },
      (error, stdout) => resolve(error?.signal ? { signal: error.signal } : JSON.parse(stdout)),
    ),
  );

const PROCESS_COUNT = 20;
const runConcurrently = (call) =>
  Promise.all(Array.from({ length: PROCESS_COUNT }, (_, index) => call(`agent-${index}`)));

test("of 20 agents racing for 5 Tasks, one wins each", async () => {
  const { root, trama, addTask } = openShop();
  for (const ref of ["cart", "order", "payment", "delivery", "clock"]) await addTask(ref);
  const won = (
    await runConcurrently((name) => start(root, ["task", "next", "--claim", "--as", name]))
  ).filter(({ next }) => next !== null);
  const holders = (tasks) => tasks.map(({ id, agent }) => `${id} ${agent}`).sort();
  expect(won).toHaveLength(5);
  expect(holders(won.map(({ next }) => next))).toEqual(holders((await trama.board()).doing));
});

test("of 20 agents moving one Task, one gets it", async () => {
  const { root, addTask } = openShop();
  const id = await addTask("cart");
  const results = await runConcurrently((name) => start(root, ["task", "move", id, "doing", "--as", name]));
  expect(results.map(({ error }) => error?.code ?? "won").sort()).toEqual([
    ...Array(PROCESS_COUNT - 1).fill("task-held"),
    "won",
  ]);
});

test("20 new cards at once get 20 numbers, and no reader sees half of one", async () => {
  const { root, trama } = openShop();
  const [made, lists] = await Promise.all([
    runConcurrently((name) => start(root, ["task", "new", name, "--ref", "cart"])),
    runConcurrently(() => start(root, ["task", "list"])),
  ]);
  const numbered = (tasks) => tasks.map(({ id, number }) => `${number} ${id}`).sort();
  expect(numbered(made)).toEqual(numbered((await trama.taskList()).tasks));
  expect(new Set(made.map(({ number }) => number)).size).toBe(PROCESS_COUNT);
  for (const { tasks, broken } of lists)
    expect([numbered(made), broken]).toEqual([expect.arrayContaining(numbered(tasks)), []]);
});

test("two approvals race on one file, and neither is lost", async () => {
  const { root, trama, propose, read } = openShop();
  const ids = [
    await propose({ [ORDER]: ["One purchase", "First"] }),
    await propose({ [ORDER]: ["still choosing", "second"] }),
  ];
  const results = await Promise.all(ids.map((id) => start(root, ["proposal", "approve", id])));
  expect(results.map(({ status, error }) => status ?? error.code).sort()).toEqual(["approved", "stale"]);
  const id = ids[results.findIndex(({ error }) => error)];
  for (const step of [trama.proposalRebase, trama.proposalSubmit, trama.proposalApprove]) await step({ id });
  expect(read(`.trama/model/${ORDER}`)).toMatch(/First[^]*second/);
});

async function bigApproval() {
  const { root, trama, draft } = openShop();
  await trama.init();
  const id = await draft({
    [ORDER]: ["One purchase", "A purchase"],
    "requirements/rules/money.md": null,
    "returns/feature.md": "# Returns\n",
  });
  await trama.taskNew({ title: "Build it", refs: ["order", "returns"], proposal: id });
  await trama.proposalResolveDrift({ id, drift: (await trama.driftNew(DRIFT)).id, decision: "dismissed" });
  await trama.proposalSubmit({ id });
  return { root, approve: ["proposal", "approve", id] };
}

const timeless = (value) => JSON.parse(JSON.stringify(value).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME"));

async function seenIn(root: string) {
  const trama = openProject(root);
  return timeless([
    await trama.board(),
    await trama.system(),
    await trama.requirements(),
    (await trama.machine({ id: "order" })).description,
  ]);
}

const formatWithoutNumbers = (value) =>
  JSON.stringify(value, (key, field) => (key === "number" ? undefined : field));

test("an approval that is killed, or finds the disk full, at each of its writes leaves all or nothing", async () => {
  const { root, approve } = await bigApproval();
  // A kill leaves the disk as it is at that moment, so one process can save the state before each write.
  const done = copyOf(root);
  const snapshotDirectory = tempFolder();
  await start(done, approve, { SNAPSHOT_DIRECTORY: snapshotDirectory });
  const states = [
    { seen: formatWithoutNumbers(await seenIn(copyOf(root))), files: timeless(filesOf(root)) },
    { seen: formatWithoutNumbers(await seenIn(done)), files: timeless(filesOf(done)) },
  ];

  /** Returns `before` or `after`: the state that a reader sees, and that the next writer leaves on disk. */
  async function assertAllOrNothing(copy) {
    const seen = formatWithoutNumbers(await seenIn(copy));
    const isAfter = seen === states[1].seen;
    expect(seen).toBe(states[Number(isAfter)].seen);
    await openProject(copy).announce({ kind: "task", title: "The next write" });
    expect(timeless(filesOf(copy))).toEqual(states[Number(isAfter)].files);
    return isAfter ? "after" : "before";
  }

  const outcomes = [];
  for (let index = 1; index <= readdirSync(snapshotDirectory).length; index++) {
    const outcome = await assertAllOrNothing(join(snapshotDirectory, String(index)));
    outcomes.push(outcome);

    const copy = copyOf(root);
    const restore = failWrite(index);
    const result = await openProject(copy)
      .proposalApprove({ id: approve[2] })
      .catch((error) => error)
      .finally(restore);
    // An empty directory that cannot be removed is no failure.
    if (result.status !== "approved")
      expect(result.code).toBe(outcome === "after" ? "unfinished" : "file-system");
    expect(await assertAllOrNothing(copy)).toBe(outcome);
  }
  expect(outcomes.join(" ")).toMatch(/^(before ){10,}(after ?){8,}$/);
});

test("a killed writer's lock is free at once, and the next command finishes its change", async () => {
  const { root, approve } = await bigApproval();
  expect(await start(root, approve, { INTERRUPT_AT: "rmdirSync", INTERRUPT_WITH: "kill" })).toEqual({
    signal: "SIGKILL",
  });
  expect(tramaJson(root, "task", "new", "Next", "--ref", "returns")).toMatchObject({
    exitCode: 0,
    number: "T2",
  });
});

/** Starts a command, and waits until it has paused before its first call of `fs[functionName]`. */
async function startPaused(root: string, args: string[], functionName: string) {
  const resumePath = join(tempFolder(), "resume");
  const result = start(root, args, { INTERRUPT_AT: functionName, INTERRUPT_WITH: resumePath });
  await expect.poll(() => existsSync(`${resumePath}.paused`)).toBe(true);
  return () => {
    writeFileSync(resumePath, "");
    return result;
  };
}

test("a paused writer keeps its lock, and the next writer sees its change", async () => {
  const { root, trama, agent, addTask } = openShop();
  await addTask("cart");
  const resume = await startPaused(root, ["task", "next", "--claim", "--as", "slow"], "renameSync");
  const lockPath = join(root, ".trama/local/locks/write.lock");
  utimesSync(lockPath, 0, 0);
  const quick = agent("quick").taskNext({ claim: true });
  expect(isFileLocked(lockPath)).toBe(true);
  expect(await resume()).toMatchObject({ next: { agent: "slow" } });
  expect(await quick).toMatchObject({ next: null });
  expect((await trama.board()).doing).toMatchObject([{ agent: "slow" }]);
});

test.for([
  ["local", "mkdtempSync"],
  ["local/locks", "renameSync"],
])("a writer whose .trama/%s is deleted before its commit starts again", async ([path, functionName]) => {
  const { root, trama, agent, addTask } = openShop();
  await addTask("cart");
  const resume = await startPaused(root, ["task", "next", "--claim", "--as", "slow"], functionName);
  rmSync(join(root, ".trama", path), { recursive: true });
  expect(await agent("quick").taskNext({ claim: true })).toMatchObject({ next: { agent: "quick" } });
  expect(await resume()).toMatchObject({ next: null });
  expect((await trama.board()).doing).toMatchObject([{ agent: "quick" }]);
});

test.for(["rmSync", "rmdirSync"])(
  "a writer whose .trama/local is deleted after its commit says so (at %s)",
  async (functionName) => {
    const { root, approve } = await bigApproval();
    const resume = await startPaused(root, approve, functionName);
    rmSync(join(root, ".trama/local"), { recursive: true });
    expect(await resume()).toMatchObject({
      error: { code: "unfinished", hint: expect.stringContaining("git status") },
    });
  },
);

test("two branches that each add cards merge cleanly", async () => {
  const { root, trama, addTask, propose } = openShop();
  commitAll(root);
  for (const branch of ["left", "right"]) {
    git(root, "checkout", "-b", branch, "main");
    await trama.taskMove({ id: await addTask("cart"), column: "done" });
    await trama.historyAdd({ title: "Same", summary: "Same", tasks: [branch === "left" ? "T1" : "T2"] });
    await trama.driftNew(DRIFT);
    await propose({ [ORDER]: ["One purchase", branch] });
    commitAll(root);
  }
  git(root, "merge", "left", "-m", "Merge");
  expect(await trama.board()).toMatchObject({
    done: [{ number: "T1" }, { number: "T2" }],
    toDecide: { proposals: { length: 2 }, drifts: { length: 2 } },
    broken: [],
  });
  expect(git(root, "status", "--porcelain")).toBe("");
});
