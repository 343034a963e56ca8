import { readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  lockConversation,
  openConversation,
  readConversation,
  append,
} from "../../workflow/agents/conversation.ts";
import { createChatRunWatcher } from "../../workflow/agents/watch-chat-runs.ts";
import { describeProcesses } from "../../workflow/jobs/processes.ts";
import { jobNew } from "../../workflow/operations/job-starting.ts";
import { jobTake } from "../../workflow/operations/jobs.ts";
import { perform } from "../../workflow/perform.ts";
import { holdPresence, isAnyPresent } from "../../workflow/store/presence.ts";
import { tempFolder } from "../support/projects.ts";
import { DRIFT, openShop } from "../support/shop.ts";

const YEAR_MS = 365 * 24 * 3600_000;
const OWN_PROCESSES = describeProcesses([process.pid], "supervisor");

function shiftDate(offsetMs: number) {
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + offsetMs);
}

/** A Run of one Task; with `processes` undefined, a Run that is still starting. */
async function startRun(processes) {
  const shop = openShop();
  const { root, trama } = shop;
  await shop.addTask("cart");
  const { id } = await perform(jobNew, { kind: "run" }, { root });
  if (processes !== undefined) {
    await perform(jobTake, { id, view: processes ? "terminal" : "chat", processes }, { root });
  }
  return { ...shop, id, getJob: async () => (await trama.jobList()).jobs[0] };
}

test.for([
  ["with a live process", OWN_PROCESSES],
  ["in a chat", null],
  ["that is starting", undefined],
])("a change of the date does not end a Run %s", async ([, processes]) => {
  const { getJob } = await startRun(processes);
  shiftDate(YEAR_MS);
  expect(await getJob()).toMatchObject({ isActive: true });
});

test.runIf(process.platform === "linux").for([
  ["a later process has its ID", { startTicks: ["1"] }],
  ["it is from an earlier boot", { boot: "earlier" }],
])("a Run fails if %s", async ([, fields]) => {
  const { getJob } = await startRun({ ...OWN_PROCESSES, ...fields });
  expect(await getJob()).toMatchObject({ status: "failed" });
});

test("a Run in another container is active exactly as long as its supervisor holds its lock", async () => {
  const { root, getJob } = await startRun({ ...OWN_PROCESSES, space: "another" });
  const release = holdPresence(root, "supervisors", "supervisor");
  shiftDate(YEAR_MS);
  expect(await getJob()).toMatchObject({ status: "working" });
  release();
  expect(await getJob()).toMatchObject({ status: "failed" });
});

test("a Run in a chat whose record is deleted fails, and frees a Task claimed since the last poll", async () => {
  const { root, id, trama, agent, addTask, getJob, refused } = await startRun(null);
  await addTask("payment");
  await agent(id).taskNext({ claim: true });
  await createChatRunWatcher({ root })();
  await agent(id).taskNext({ claim: true });
  rmSync(join(root, ".trama/local"), { recursive: true });
  await expect
    .poll(getJob)
    .toMatchObject({ status: "failed", message: expect.stringContaining("git clean") });
  expect((await trama.taskList()).tasks).toMatchObject([{ column: "todo" }, { column: "todo" }]);
  await refused("job-ended", () => agent(id).taskNext({ claim: true }));
});

test("a card from a fast clock is not taken for one that was added during a Run", async () => {
  vi.stubEnv("TRAMA_SETTINGS", JSON.stringify({ driftAutoPilot: "enabled" }));
  const { root, trama, agent, addTask, refused } = openShop();
  shiftDate(YEAR_MS);
  for (const ref of ["cart", "payment"]) await addTask(ref);
  await trama.driftNew(DRIFT);
  vi.useRealTimers();
  const { id } = await perform(jobNew, { kind: "run", task: "T1" }, { root });
  await refused("task-outside-run", () => agent(id).taskMove({ id: "T2", column: "doing" }));
  await trama.jobStop();
  expect((await trama.driftList({ all: true })).drifts).toMatchObject([{ status: "open" }]);
});

test("an attendant is present whatever the date, and again after its lock file is deleted", async () => {
  const { root, trama } = openShop();
  const directory = join(root, ".trama/local/attendants");
  const leave = trama.attend();
  utimesSync(join(directory, readdirSync(directory)[0]), 0, 0);
  expect(isAnyPresent(root, "attendants")).toBe(true);
  rmSync(directory, { recursive: true });
  await expect.poll(() => isAnyPresent(root, "attendants")).toBe(true);
  leave();
  expect(isAnyPresent(root, "attendants")).toBe(false);
});

test("a change of the date deletes no conversation that is in use", () => {
  vi.stubEnv("XDG_STATE_HOME", tempFolder());
  const jobs = ["run-live", "run-over"];
  for (const job of jobs) {
    openConversation(job);
    append(job, { kind: "text", text: "Hello" });
  }
  onTestFinished(lockConversation("run-live").release);
  shiftDate(YEAR_MS);
  openConversation("run-next");
  expect(jobs.map((job) => readConversation({ job }).entries.length)).toEqual([1, 0]);
});
