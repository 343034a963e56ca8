import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { jobNew } from "../../workflow/operations/job-starting.ts";
import { perform } from "../../workflow/perform.ts";
import { cleanEnv, TRAMA, trama as run } from "../support/projects.ts";
import { openShop } from "../support/shop.ts";

const options = [{ label: "14 days" }, { label: "30 days", description: "Friendlier." }];
const questions = [
  { id: "window", question: "How long?", options, recommended: 0 },
  { id: "fee", question: "Who pays?", options, recommended: 1, multi: true },
];

const waitingRound = (trama) =>
  vi.waitUntil(async () => (await trama.questionList()).rounds[0], { timeout: 10_000 });

test("with no panel open, ask says so at once and leaves no round", async () => {
  const { root, trama, refused } = openShop();
  expect(JSON.parse(run(root, ["ask"], { input: JSON.stringify({ questions }) }).stdout)).toMatchObject({
    status: "unavailable",
  });
  expect((await trama.questionList()).rounds).toEqual([]);
  await refused("invalid-input", () => trama.ask({ questions: [{ ...questions[0], recommended: 2 }] }));
  await refused("invalid-input", () => trama.ask({ questions: [questions[0], questions[0]] }));
});

test("a round outlives a reload of the panel, and an unanswered question is skipped", async () => {
  const { trama, agent, refused } = openShop();
  const leave = trama.attend();
  const asking = agent("a").ask({ questions });
  const round = (await waitingRound(trama)).id;
  leave();
  await new Promise((resolve) => setTimeout(resolve, 300));
  onTestFinished(trama.attend());

  const answer = (selected) => () =>
    trama.questionAnswer({ round, answers: { window: { status: "answered", selected, text: "Or so." } } });
  await refused("invalid-input", answer(["15 days"]));
  await refused("invalid-input", answer(["14 days", "30 days"]));
  await answer(["30 days"])();
  expect(await asking).toEqual({
    status: "answered",
    answers: {
      window: { status: "answered", selected: ["30 days"], text: "Or so." },
      fee: { status: "skipped" },
    },
  });
  await refused("unknown-round", answer(["14 days"]));
});

test("a round outlives the agent's shell", async () => {
  const { root, trama } = openShop();
  onTestFinished(trama.attend());
  const child = spawn(process.execPath, [TRAMA, "ask", "--as", "a"], { cwd: root, env: cleanEnv });
  child.stdin.end(JSON.stringify({ questions }));
  const { id } = await waitingRound(trama);
  child.kill("SIGKILL");
  await once(child, "exit");
  await trama.questionAnswer({ round: id, answers: {} });
  expect(JSON.parse(run(root, ["ask", "--resume", "--as", "a"]).stdout)).toMatchObject({
    status: "answered",
  });
  expect(run(root, ["ask", "--resume", "--as", "b"]).status).toBe(1);
});

test("when the panel stays closed, the agent is let go", async () => {
  const { trama } = openShop();
  const leave = trama.attend();
  const asking = trama.ask({ questions });
  await waitingRound(trama);
  leave();
  const spy = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 20_000);
  onTestFinished(() => spy.mockRestore());
  expect(await asking).toMatchObject({ status: "unavailable" });
  expect((await trama.questionList()).rounds).toEqual([]);
});

test("a round ends with its job, and does not hide the next job's round", async () => {
  const { root, trama, agent } = openShop();
  onTestFinished(trama.attend());
  const startDesign = async (text) => (await perform(jobNew, { kind: "design", text }, { root })).id;
  const first = await startDesign("Returns");
  const firstResult = agent(first).ask({ questions });
  await waitingRound(trama);
  await trama.jobStop();
  expect((await trama.questionList()).rounds).toEqual([]);
  expect(await firstResult).toMatchObject({ status: "unavailable" });
  expect(await agent(first).ask({ questions })).toMatchObject({ status: "unavailable" });

  const second = await startDesign("Gifts");
  const secondResult = agent(second).ask({ questions });
  const round = await waitingRound(trama);
  expect(round.asker).toBe(second);
  await trama.questionAnswer({ round: round.id, answers: {} });
  expect(await secondResult).toMatchObject({ status: "answered" });
});

test("a new round replaces that of a killed agent outside any job, but not that of a waiting one", async () => {
  const { root, trama, agent } = openShop();
  onTestFinished(trama.attend());
  const listAskers = async () => (await trama.questionList()).rounds.map(({ asker }) => asker);
  const results = [agent("waiting").ask({ questions })];
  const child = spawn(process.execPath, [TRAMA, "ask", "--as", "killed"], { cwd: root, env: cleanEnv });
  child.stdin.end(JSON.stringify({ questions }));
  await expect.poll(listAskers).toEqual(["waiting", "killed"]);
  child.kill("SIGKILL");
  await once(child, "exit");
  results.push(agent("new").ask({ questions }));
  await expect.poll(listAskers).toEqual(["waiting", "new"]);

  vi.setSystemTime(Date.now() + 2 * 24 * 3600_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await listAskers()).toEqual(["waiting", "new"]);
  for (const { id } of (await trama.questionList()).rounds)
    await trama.questionAnswer({ round: id, answers: {} });
  expect(await Promise.all(results)).toMatchObject([{ status: "answered" }, { status: "answered" }]);
});
