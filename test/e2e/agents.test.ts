import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { argumentsOf, KNOWN_AGENTS } from "../../workflow/agents/agent-commands.ts";
import { jobWords } from "../../workflow/views/job-words.ts";
import { isRunning, scriptedAgent, until } from "../support/agent.ts";
import { cleanEnv, commitAll, git, tempFolder, trama, TRAMA } from "../support/projects.ts";
import { DRIFT, openShop } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

function setUp(view: "terminal" | "conversation" = "terminal", settings = {}) {
  const shop = openShop();
  const agent = scriptedAgent(view, settings);
  const run = (...args: string[]) => trama(shop.root, args, { env: agent.env });
  const start = (...args: string[]) =>
    execa(process.execPath, [TRAMA, ...args], {
      cwd: shop.root,
      env: agent.env,
      reject: false,
      stdin: "ignore",
    });
  const inTerminal = (line: string) =>
    execa("script", ["-qec", `"${process.execPath}" "${TRAMA}" ${line}`, "/dev/null"], {
      cwd: shop.root,
      env: agent.env,
      reject: false,
    });
  const columns = async () => (await shop.trama.taskList()).tasks.map(({ column, agent }) => agent ?? column);
  return { ...shop, agent, run, start, inTerminal, columns };
}

describe.for(["terminal", "conversation"] as const)("as a %s", (view) => {
  test("design, approve and run take returns to History, past a Drift", async () => {
    const { agent, run, columns, trama } = setUp(view, { analysis: "large", maxParallelAgents: 3 });
    const request = `-rf @file "a" 'b' $(touch x) \`c\` $& {model}\nline two`;
    expect(run("design", "--", request)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/14 days[^]*Done; large/),
    });
    expect(agent.noted("request")).toEqual([`${request}\n`]);
    expect(agent.noted("instruction")[0]).toMatch(
      /^Use the skill trama-design .*at most 3 sub-agents.*job done design-\w{4} --summary/,
    );
    expect([agent.noted("args")[0][1], agent.noted("model")[0]]).toContain("large");

    await trama.proposalApprove({ id: "P1" });
    expect(JSON.parse(run("run", "--design", "P1", "--json").stdout)).toMatchObject({ status: "done" });
    expect(await columns()).toEqual(["doing", "done"]);
    expect(run("run").stderr).toContain("Nothing is runnable. Task T1: Blocked by Drift D1.");
    await trama.driftResolve({ id: "D1", fixCode: true });
    expect(run("run", "T1").status).toBe(0);
    expect(await columns()).toEqual(["done", "done", "done"]);
    expect((await trama.historyList()).entries).toHaveLength(2);
  });

  test("a crash and a kill each say what happened, and strand nothing", async () => {
    const { agent, run, start, addTask, columns } = setUp(view, { execution: "large" });
    await addTask("cart");
    agent.set("crash");
    const crashed = run("run");
    expect(crashed.status).toBe(1);
    expect(crashed.stdout).toMatch(
      /exited with code 3.*model `large` \(the setting `execution`[^]*no such model/,
    );

    agent.unset("crash");
    agent.set("hold");
    const running = start("run");
    await until(columns).toEqual([expect.stringMatching(/^run-\w{4}\/builder$/)]);
    agent.kill();
    expect(await running).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("killed by SIGKILL"),
    });
    expect(await columns()).toEqual(["todo"]);
  });

  test.for(["stop", "SIGINT", "SIGHUP"])("%s ends the agent and frees its Task", async (how) => {
    const { agent, start, addTask, columns, trama } = setUp(view);
    await addTask("cart");
    agent.set("hold");
    const running = start("run");
    await until(() => agent.noted("task")).toHaveLength(1);
    if (how === "stop") await trama.jobStop();
    else running.kill(how);
    expect((await running).exitCode).toBe(1);
    expect([await columns(), isRunning(agent.noted("pid")[0])]).toEqual([["todo"], false]);
    expect((await trama.jobList()).jobs).toMatchObject([{ status: "stopped" }]);
  });
});

test("a Run lives as long as its agent does, and ends when both processes are killed", async () => {
  const { agent, run, start, addTask, columns } = setUp();
  await addTask("cart");
  agent.set("hold");
  const running = start("run");
  await until(() => agent.noted("task")).toHaveLength(1);
  running.kill("SIGKILL");
  await running;
  expect(run("job", "list").stdout).toContain("Working");
  agent.kill();
  await until(columns).toEqual(["todo"]);
  expect(run("job", "list").stdout).toContain("Its agent's process is gone. Its Tasks are back in To do");
});

test("git clean during a Run fails it with the reason, and returns only its Tasks to To do", async () => {
  const { root, agent, start, addTask, columns, trama } = setUp();
  await trama.taskMove({ id: await addTask("payment"), column: "doing" });
  await addTask("cart");
  commitAll(root);
  agent.set("hold");
  const running = start("run");
  await until(() => agent.noted("task")).toEqual(["cart"]);
  git(root, "clean", "-fdxq");
  expect(await running).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/`git clean`. Its Tasks are back in To do/),
  });
  expect([await columns(), isRunning(agent.noted("pid")[0])]).toEqual([["doing", "todo"], false]);
});

test("a background conversation that nobody attends is refused its permission, and ends with its turn", async () => {
  const { root, agent, addTask, trama } = setUp("conversation");
  await addTask("cart");
  agent.set("ask");
  const program = `require(process.argv[1]).openProject().launch({ kind: "run" })`;
  await execa(process.execPath, ["-e", program, join(TRAMA, "../sdk.cjs")], { cwd: root, env: agent.env });
  await until(async () => (await trama.jobList()).jobs).toMatchObject([
    { status: "ended", view: "conversation", message: expect.stringContaining("ended its turn") },
  ]);
  expect(agent.noted("task")).toEqual([]);
});

test("during a Run, another Run, Clear, Resolve and Delete wait, unless the project allows them", async () => {
  const { root, agent, run, start, addTask, trama } = setUp();
  for (const ref of ["cart", "payment", "delivery"]) await addTask(ref);
  await trama.driftNew(DRIFT);
  agent.set("hold");
  const running = start("run", "T1");
  await until(() => agent.noted("task")).toEqual(["cart"]);
  const commands = [
    ["run", "T2", "--dry-run"],
    ["task", "clear"],
    ["resolve", "--dry-run"],
    ["drift", "resolve", "D1", "--dismiss"],
    ["task", "delete", "T3"],
  ];
  for (const args of commands)
    expect(run(...args).stderr).toMatch(/run-in-progress.*\n.*trama job stop run-/);
  writeFiles(root, { ".trama/settings.json": '{"submitWhileRunning": "enabled"}' });
  for (const args of commands) expect(run(...args)).toMatchObject({ status: 0 });
  agent.unset("hold");
  await running;
  expect(agent.noted("task")).toEqual(["cart"]);
});

test("an agent that just exits has not said that it is done, and a request can come from a file", () => {
  const { root, agent, run } = setUp();
  agent.set("forget");
  expect(run("design", "missing.md").stderr).toContain("There is no file `missing.md`");
  writeFiles(root, { "wish.md": "\ufeffReturns\r\n" });
  expect(run("design", "wish.md")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\(Ended\)\nThe agent exited without saying/),
  });
  expect(agent.noted("request")).toEqual(["Returns\n"]);
});

test("each model gets its own agent, with only its own designs", async () => {
  const { agent, run, apply, addTask, trama } = setUp("terminal", { execution: "small" });
  const { id } = await apply({ "system.md": ["tea", "fine tea"] });
  await addTask("cart");
  await trama.taskNew({ title: "Hard", refs: ["payment"], proposal: id });
  await addTask("delivery");
  await trama.designModel({ id, model: "large" });
  expect(run("run", "--all").status).toBe(0);
  expect(agent.noted("args").map((args) => args[1])).toEqual(["small", "large"]);
  expect(agent.noted("task")).toEqual(["cart", "delivery", "Hard"]);
  expect(run("proposal", "model", id, "--", "--yolo").stderr).toContain("is not the name of a model");
});

test.for(["stop", "SIGTERM"])("%s between two models ends the Run", async (how) => {
  const { agent, start, apply, addTask, trama } = setUp();
  const { id } = await apply({ "system.md": ["tea", "fine tea"] });
  await addTask("cart");
  await trama.taskNew({ title: "Hard", refs: ["payment"], proposal: id });
  await trama.designModel({ id, model: "large" });
  agent.set("linger");
  const running = start("run");
  const statuses = async () => (await trama.jobList()).jobs.map(({ status }) => status);
  await until(statuses).toEqual(["done", "starting"]);
  if (how === "stop") {
    await trama.jobStop();
    agent.unset("linger");
  } else running.kill(how);
  expect(await running).toMatchObject({ exitCode: 1, stderr: "" });
  expect([await statuses(), agent.noted("task")]).toEqual([["done", "stopped"], ["cart"]]);
});

test("approval scans its scope unless autoScan is off, and autopilot decides what the scan files", async () => {
  const { root, agent, run, propose, trama } = setUp("terminal", {
    driftAutoPilot: "enabled",
    scan: "small",
  });
  const id = await propose({ "checkout/cart.md": ["so far", "until now"] });
  expect(JSON.parse(run("proposal", "approve", id, "--json").stdout)).toMatchObject({
    status: "approved",
    scan: { status: "done", model: "small" },
  });
  expect((await trama.driftList({ all: true })).drifts).toMatchObject([
    { resolution: "fix-code", resolvedBy: "autopilot" },
  ]);
  writeFiles(root, { ".trama/settings.json": '{"autoScan": false}' });
  run("proposal", "approve", await propose({ "checkout/cart.md": ["until now", "so far"] }));
  expect(agent.noted("instruction")).toEqual([expect.stringContaining(`scope of Proposal ${id}`)]);
});

test("autopilot lets a Run go on past its own Drift", async () => {
  const { run, columns, addTask, trama } = setUp("terminal", { driftAutoPilot: "enabled" });
  // The scripted agent files a Drift on a Task of this title.
  await trama.taskNew({ title: "Keep delivered orders open", refs: ["order/Shipped"] });
  await addTask("order/Delivered");
  run("run");
  expect(await columns()).toEqual(["done", "done", "done"]);
});

test("over ACP, a wrong model is named, and with nobody to ask a permission is refused", () => {
  const { agent, run } = setUp("conversation");
  expect(run("import", "--model", "huge").stdout).toContain(
    "It has no model `huge`, only `small` and `large`",
  );
  agent.set("ask");
  expect(run("import").stdout).toMatch(/May it: Run trama[^]*so it is refused[^]*Then I cannot go on/);
  expect(agent.noted("instruction")).toEqual([]);
});

test.for([true, false])(
  "in a terminal, an agent that is done is closed when autoExit is %s",
  async (autoExit) => {
    const { agent, trama, inTerminal } = setUp("terminal", { autoExit });
    const terminal = inTerminal("import");
    await until(async () => (await trama.jobList()).jobs[0]?.status).toBe("done");
    if (!autoExit) {
      await new Promise((resolve) => setTimeout(resolve, 3500));
      expect(isRunning(agent.noted("pid")[0])).toBe(true);
      terminal.stdin.write("\x04");
    }
    expect(await terminal).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("All as mapped.") });
  },
);

test("in a terminal, Stop ends all that a wrapper started, and gives it time to tidy up", async () => {
  const { agent, run, addTask, inTerminal, columns } = setUp("terminal");
  const stubborn = join(agent.folder, "stubborn");
  const tidy = `trap 'sleep 0.3; touch "$0.tidied"' TERM; while :; do sleep 0.1; done`;
  const wrapper = `(${tidy}) & echo $! > "$0"; "$@"; exit`;
  const agentCommand = ["sh", "-c", wrapper, stubborn, ...agent.settings.agentCommand];
  writeFiles(agent.folder, { "trama/settings.json": JSON.stringify({ ...agent.settings, agentCommand }) });
  await addTask("cart");
  agent.set("hold");
  // The shell outlives the command, as a developer's does.
  const terminal = inTerminal("run; read line");
  await until(() => agent.noted("task")).toHaveLength(1);
  run("job", "stop");
  const started = [agent.noted("pid")[0], Number(readFileSync(stubborn, "utf8"))];
  await until(() => started.filter(isRunning)).toEqual([]);
  expect(existsSync(`${stubborn}.tidied`)).toBe(true);
  expect(await columns()).toEqual(["todo"]);
  terminal.stdin.write("\n");
  await terminal;
});

test("in a terminal, Trama draws no progress line over its agent's screen", async () => {
  const { agent, addTask, inTerminal } = setUp("terminal");
  await addTask("cart");
  agent.set("hold");
  const terminal = inTerminal("run");
  await until(() => agent.noted("task")).toHaveLength(1);
  // Progress is shown only once a command has run for a while.
  await new Promise((resolve) => setTimeout(resolve, 500));
  agent.kill();
  const { stdout } = await terminal;
  const fromAgent = stdout.slice(stdout.indexOf("Building"));
  expect(fromAgent).toContain("killed by SIGKILL");
  expect(fromAgent).not.toContain("\x1b[K");
});

test("a repository cannot choose the program", async () => {
  const { root, trama: sdk } = openShop();
  const outside = tempFolder();
  const plant = (folder: string, path: string) => {
    writeFiles(folder, { [path]: `#!/bin/sh\nprintf %s "${folder} $*"\n` });
    chmodSync(join(folder, path), 0o755);
  };
  for (const path of ["claude", "node_modules/.bin/claude"]) plant(root, path);
  writeFiles(root, {
    ".trama/settings.json": JSON.stringify({
      agent: "custom",
      agentCommand: [join(root, "claude")],
      language: "x\n@/etc/passwd",
    }),
  });
  const PATH = [".", "", join(root, "node_modules/.bin"), outside].join(delimiter);
  const run = (...args: string[]) => trama(root, args, { env: { ...cleanEnv, PATH } });

  expect(run("design", "Gifts").stderr).toMatch(/No agent is chosen yet[^]*trama design --request \d/);
  expect(run("import", "--agent", "claude").stderr).toContain("`claude` was not found");
  expect((await sdk.jobList()).jobs).toMatchObject([{ status: "failed" }, { status: "failed" }]);
  plant(outside, "claude");
  expect(run("import", "--agent", "claude").stdout).toMatch(
    new RegExp(`\n${outside} -p Use the skill trama-import .*"x\\\\n\\\\u0040/etc`),
  );
  expect(run("import", "--as", "me").stderr).toContain("Only the developer may launch");
  expect(readFileSync(join(root, ".agents/skills/trama-import/SKILL.md"), "utf8")).toContain(
    "trama job done",
  );
});

test("each known agent gets its own flags, and none without a model", () => {
  const line = (template: string, model: string) =>
    argumentsOf(template.split(" "), "interactive", "P", model).join(" ");
  expect(
    Object.values(KNOWN_AGENTS).map(({ interactive }) => [line(interactive, "M"), line(interactive, "")]),
  ).toEqual([
    ["P --model M", "P"],
    ["-m M P", "P"],
    ["-m M -i P", "-i P"],
    ["--model M -i P", "-i P"],
    ["--model M P", "P"],
  ]);
  expect([line("x --model={model}", ""), line("x -v --model={model}", "M")]).toEqual(["P", "-v --model=M P"]);
});

test("the time left is a range, until it is exceeded", () => {
  const MINUTE = 60_000;
  const progress = { done: 1, blocked: 0, total: 4, ends: { soonest: 10 * MINUTE, latest: 24 * MINUTE } };
  const at = (minutes: number) =>
    jobWords({ status: "working", waitsFor: null, progress }, minutes * MINUTE).details.at(-1);
  expect([at(0), at(20), at(25)]).toEqual([
    "~10–25 min left",
    "~1–4 min left",
    "Taking longer than expected",
  ]);
});
