import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { carryOnChats, launch } from "../../workflow/agents/launch.ts";
import { processSpace } from "../../workflow/jobs/processes.ts";
import { jobNew } from "../../workflow/operations/job-starting.ts";
import { jobEnd, jobTake } from "../../workflow/operations/jobs.ts";
import { perform } from "../../workflow/perform.ts";
import { tempFolder } from "../support/projects.ts";
import { DRIFT, openShop } from "../support/shop.ts";

/** A Run whose agent is this test, and holds the first of two Tasks. */
async function runInProgress(processes = { space: processSpace(), ids: [process.pid] }) {
  const shop = openShop();
  const { root, addTask } = shop;
  for (const ref of ["order/Shipped", "cart"]) await addTask(ref);
  const { id } = await perform(jobNew, { kind: "run" }, { root });
  await perform(jobTake, { id, view: processes ? "terminal" : "chat", processes }, { root });
  const agent = shop.agent(id);
  await agent.taskNext({ claim: true });
  const columns = async () => (await shop.trama.taskList()).tasks.map(({ column }) => column);
  return { ...shop, id, agent, columns };
}

/** Advances the wall clock and the monotonic clock. */
function later(minutes: number) {
  const monotonicNs = process.hrtime.bigint() + BigInt(minutes * 60e9);
  const spy = vi.spyOn(process.hrtime, "bigint").mockReturnValue(monotonicNs);
  onTestFinished(() => {
    vi.useRealTimers();
    spy.mockRestore();
  });
  vi.setSystemTime(Date.now() + minutes * 60_000);
}

describe.for(["done", "stopped", "failed"])("a Run that is %s", (status) =>
  test("frees its Task, and its agent gets no other", async () => {
    const { root, id, trama, agent, columns, refused } = await runInProgress();
    if (status === "failed") await perform(jobEnd, { id, status, message: "" }, { root });
    else await (status === "done" ? agent.jobDone({ id }) : trama.jobStop());
    expect([await columns(), (await trama.jobList()).jobs[0].status]).toEqual([["todo", "todo"], status]);
    await refused("job-ended", () => agent.taskNext({ claim: true }));
    await refused("job-ended", () => agent.taskMove({ id: "T2", column: "doing" }));
    await trama.jobDismiss({ id });
    expect((await trama.jobList()).jobs).toEqual([]);
    await refused("job-ended", () => agent.taskNext({ claim: true }));
    await refused("job-taken", () => perform(jobTake, { id, view: "chat", processes: null }, { root }));
  }),
);

test("the agent of a Run can neither start nor finish a Task outside it", async () => {
  const { root, addTask, agent, refused } = openShop();
  for (const ref of ["order/Shipped", "cart"]) await addTask(ref);
  const { id } = await perform(jobNew, { kind: "run", task: "T1" }, { root });
  for (const column of ["doing", "done"])
    await refused("task-outside-run", () => agent(id).taskMove({ id: "T2", column }));
  await agent(id).taskNew({ title: "What it needs first", refs: ["payment"] });
  for (const task of ["T3", "T1"])
    for (const column of ["doing", "done"])
      expect(await agent(id).taskMove({ id: task, column })).toMatchObject({ column });
});

test("the agent of a Run gets no larger batch than maxParallelAgents", async () => {
  const { root, trama, addTask, agent } = openShop();
  for (const ref of ["cart", "payment", "delivery"]) await addTask(ref);
  const { id } = await perform(jobNew, { kind: "run" }, { root });
  vi.stubEnv("TRAMA_SETTINGS", JSON.stringify({ maxParallelAgents: 2 }));
  onTestFinished(() => void vi.unstubAllEnvs());
  const size = async (caller, max) => (await caller.taskNext({ batch: true, max })).batch.length;
  expect([await size(agent(id), 5), await size(agent(id), 1), await size(trama, 5)]).toEqual([2, 1, 3]);
});

test("a Run in a chat is given up after two hours without a finished Task", async () => {
  const { trama, agent, columns } = await runInProgress(null);
  later(100);
  await agent.taskMove({ id: "T1", column: "done" });
  await agent.taskNext({ claim: true });
  later(100);
  const [{ progress }] = (await trama.jobList()).jobs;
  expect([progress.done, Math.round((progress.ends.latest - progress.ends.soonest) / 60_000)]).toEqual([
    1, 90,
  ]);
  later(30);
  expect(await columns()).toEqual(["done", "todo"]);
});

test("a Drift in mid-Run parks its Task, and the Run's own agent may record the decision", async () => {
  const { trama, agent, refused, columns } = await runInProgress();
  await agent.driftNew({ ...DRIFT, task: "T1" });
  expect((await trama.jobList()).jobs[0].progress).toMatchObject({ done: 0, blocked: 1, total: 2 });
  await refused("run-in-progress", () => trama.driftResolve({ id: "D1", fixCode: true }));
  await agent.driftResolve({ id: "D1", fixCode: true, asked: "Fix it." });
  expect(await columns()).toEqual(["todo", "todo", "todo"]);
});

async function asSupervisor(root: string, view = "terminal"): Promise<{ id: string }> {
  const { id } = await perform(jobNew, { kind: "run" }, { root });
  return perform(jobTake, { id, view, processes: { space: processSpace(), ids: [process.pid] } }, { root });
}

/** A Run of two stages: a design's Task on its own model, then another Task. */
async function runOfTwoModels(start = asSupervisor) {
  const shop = openShop();
  const { root, trama, draft, addTask } = shop;
  const design = await draft({ "system.md": ["tea", "fine tea"] });
  await trama.taskNew({ title: "Cart", refs: ["cart"], proposal: design });
  for (const step of [trama.proposalSubmit, trama.proposalApprove]) await step({ id: design });
  await trama.designModel({ id: design, model: "large" });
  await addTask("payment");
  const { id } = await start(root);
  const jobs = async () => (await trama.jobList()).jobs;
  return { ...shop, id, jobs };
}

test("a Run's next agent waits for as long as the supervisor lives", async () => {
  const { id, agent, jobs } = await runOfTwoModels();
  await agent(id).jobDone({ id });
  later(1);
  expect((await jobs()).map(({ status }) => status)).toEqual(["done", "starting"]);
});

test("a Run goes back to a model that has Tasks left, for as long as that finishes any", async () => {
  const { id, agent, jobs } = await runOfTwoModels();
  await agent(id).jobDone({ id });
  const second = (await jobs())[1].id;
  for (const column of ["doing", "done"]) await agent(second).taskMove({ id: "T2", column });
  await agent(second).jobDone({ id: second });
  const third = (await jobs())[2].id;
  await agent(third).jobDone({ id: third });
  expect((await jobs()).map(({ model, status }) => `${model} ${status}`)).toEqual([
    "large done",
    " done",
    "large done",
  ]);
});

describe("a Run in a chat", () => {
  beforeEach(() => {
    for (const name of ["XDG_CONFIG_HOME", "XDG_STATE_HOME"]) vi.stubEnv(name, tempFolder());
    return () => void vi.unstubAllEnvs();
  });

  test("is carried on once, by whichever editor looks next", async () => {
    const { root, id, agent } = await runOfTwoModels((root) =>
      launch({ kind: "run" }, { root }, { chat: vi.fn() }),
    );
    const chat = vi.fn();
    await agent(id).jobDone({ id });
    for (const forbids of ["Not trusted.", undefined, undefined]) {
      await carryOnChats({ root }, { chat, forbids });
      expect(chat).toHaveBeenCalledTimes(forbids ? 0 : 1);
    }
  });

  test("is not carried on if only the project's files say that it was launched", async () => {
    const { root, id, agent, jobs } = await runOfTwoModels((root) => asSupervisor(root, "chat"));
    const chat = vi.fn();
    await agent(id).jobDone({ id });
    await carryOnChats({ root }, { chat });
    expect([chat.mock.calls, (await jobs())[1].status]).toEqual([[], "starting"]);
  });
});

test("a long request's title is cut between words", async () => {
  const { root } = openShop();
  const { title } = await perform(jobNew, { kind: "design", text: "Add returns. ".repeat(9) }, { root });
  expect(title).toBe(`Design: ${"Add returns. ".repeat(6).trim()}…`);
});
