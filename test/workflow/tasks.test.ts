import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { tempFolder } from "../support/projects.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const numbers = (cards) => cards.map(({ number }) => number);

test.each([
  ["order/Packing/warehouse.OUT_OF_STOCK", "order/Paid", true],
  ["order/Packing", "fulfilment", true],
  ["order.READY", "order", true],
  ["customer.CANCEL", "customer", true],
  ["customer.CANCEL", "order/Paid/customer.CANCEL", true],
  ["requirements/ui#order/Paid", "order/Packing", true],
  ["requirements/ui#cart", "requirements/rules#cart", true],
  ["requirements/ui", "requirements/ui#cart", true],
  ["requirements/ui", "requirements/ui#General", true],
  ["order/Packing", "order/Awaiting pickup", false],
  ["customer.CANCEL", "order/Paid", false],
  ["customer", "order/Paid/customer.CANCEL", false],
  ["order.READY", "order/Packing", false],
  ["requirements/ui", "cart", false],
  ["requirements/ui#General", "requirements/ui#cart", false],
  ["requirements/ui#General", "requirements/data#General", false],
])("%s and %s overlap: %s", async (a, b, overlaps) => {
  for (const pair of [
    [a, b],
    [b, a],
  ]) {
    const { trama, addTask } = openShop();
    for (const ref of pair) await addTask(ref);
    expect((await trama.taskNext({ batch: true })).batch).toHaveLength(overlaps ? 1 : 2);
  }
});

test("a Task refers to the Model, or is technical and does not", async () => {
  const { trama, refused } = openShop();
  await refused("invalid-refs", () => trama.taskNew({ title: "T" }));
  await refused("invalid-refs", () => trama.taskNew({ title: "T", refs: ["requirements/ui"] }));
  await refused("invalid-refs", () => trama.taskNew({ title: "T", refs: ["order"], technical: true }));
  await refused("unknown-state", () => trama.taskNew({ title: "T", refs: ["order/Payd"] }));
  await refused("not-text", () => trama.taskNew({ title: "T", refs: ["order"], body: "\0" }));
});

test("a batch gives a reason for each Task that it leaves out", async () => {
  const { trama, agent, addTask } = openShop();
  for (const refs of [["cart"], ["cart/Empty"], ["order/Shipped"], [], ["payment"], ["delivery"], ["clock"]])
    await addTask(...refs);
  await trama.driftNew(DRIFT);
  expect((await agent("a").taskNext({ claim: true })).next).toMatchObject({
    number: "T1",
    agent: "a",
    column: "doing",
  });
  const { batch, waiting } = await agent("a").taskNext({ batch: true, max: 2, claim: true });
  expect(numbers(batch)).toEqual(["T5", "T6"]);
  expect(waiting.map(({ number, reason }) => `${number} ${reason}`)).toEqual([
    "T1 held",
    "T2 overlaps",
    "T3 blocked",
    "T4 runs-alone",
    "T7 limit",
  ]);
});

test("a Task without references runs alone", async () => {
  const { trama, addTask } = openShop();
  await addTask();
  await addTask("cart");
  expect(numbers((await trama.taskNext({ batch: true, claim: true })).batch)).toEqual(["T1"]);
  expect(await trama.taskNext()).toMatchObject({
    next: null,
    waiting: [{ reason: "held" }, { reason: "behind-alone" }],
  });
});

test("a claim binds other agents, and not the developer", async () => {
  const { trama, agent, addTask, refused } = openShop();
  const id = await addTask("cart");
  const [a, b] = [agent("a"), agent("b")];
  await a.taskMove({ id, column: "doing" });
  expect((await a.taskMove({ id, column: "doing" })).files).toEqual([]);
  for (const column of ["todo", "doing", "done"])
    await refused("task-held", () => b.taskMove({ id, column }));
  await refused("task-held", () => b.taskTakeBack({ id }));
  await refused("task-held", () => trama.taskDelete({ id }));

  await trama.taskMove({ id, column: "doing" });
  expect((await trama.taskList()).tasks).toMatchObject([{ column: "doing", agent: null }]);
  expect((await b.taskNext({ claim: true })).next).toBeNull();
  expect((await b.taskNext({ claim: true, tasks: [id] })).next).toMatchObject({ agent: "b" });
  await b.taskMove({ id, column: "done" });
  await refused("task-done", () => a.taskMove({ id, column: "doing" }));
});

test("what an agent and its sub-agents hold is taken back together", async () => {
  const { trama, agent, addTask } = openShop();
  for (const [ref, holder] of [
    ["cart", "run"],
    ["order", "run/1"],
    ["payment", "runner"],
  ])
    await agent(holder).taskMove({ id: await addTask(ref), column: "doing" });
  expect(numbers((await agent("run").taskTakeBack({ holder: "run" })).tasks)).toEqual(["T1", "T2"]);
  expect(await trama.board()).toMatchObject({ todo: { length: 2 }, doing: [{ agent: "runner" }] });
});

test("a brief has inherited exits, the Events' meaning and every Requirement that applies", async () => {
  const { trama, addTask } = openShop();
  const brief = await trama.taskShow({
    id: await addTask("order/Packing", "order/Packing/warehouse.OUT_OF_STOCK"),
  });
  expect(brief.elements).toMatchObject([{ ref: "order/Packing", outgoing: [{}, {}, { from: "Paid" }] }]);
  expect(brief.events).toContainEqual({ ref: "customer.CANCEL", description: "Asks to cancel an order." });
  expect(brief.requirements.map(({ ref }) => ref.slice("requirements/".length))).toEqual([
    "data#General",
    "data#order",
    "rules#order.REFUND_REQUESTED",
    "ui#General",
    "ui#order/Paid",
  ]);
});

test("Clear leaves the title and the references in History", async () => {
  const { trama, addTask, refused } = openShop();
  const [id, other] = [await addTask("cart"), await addTask("order")];
  await refused("task-unfinished", () => trama.historyAdd({ title: "H", summary: "S", tasks: [id] }));
  await trama.taskMove({ id, column: "done" });
  await refused("invalid-input", () =>
    trama.historyAdd({ title: "H", summary: "s".repeat(281), tasks: [id] }),
  );
  const entry = await trama.historyAdd({ title: "H", summary: "S", tasks: [id], body: "Body." });
  await trama.taskClear();
  await trama.taskMove({ id: other, column: "done" });
  await trama.historyUpdate({ id: entry.id, title: "Carts", tasks: [other] });
  await trama.taskClear();
  expect((await trama.taskList()).tasks).toEqual([]);
  expect(await trama.historyShow({ id: entry.id })).toMatchObject({
    title: "Carts",
    summary: "S",
    body: "Body.",
    work: [{ id, title: "cart", refs: ["cart"] }, { title: "order" }],
  });
});

describe("a Drift", () => {
  async function parked() {
    const shop = openShop();
    const [origin, near] = [
      await shop.addTask("cart"),
      await shop.addTask("order"),
      await shop.addTask("payment"),
    ];
    const a = shop.agent("a");
    await a.taskNext({ claim: true });
    const drift = await a.driftNew({ ...DRIFT, task: origin });
    return { ...shop, a, origin, near, drift };
  }

  test("parks its origin and blocks what overlaps it, while the rest carries on", async () => {
    const { trama, a, origin, near, drift, refused } = await parked();
    expect((await trama.taskList()).tasks).toMatchObject([
      { column: "doing", agent: null, blockedBy: [drift.id] },
      { blockedBy: [drift.id] },
      { blockedBy: [] },
    ]);
    await refused("task-blocked", () => a.taskMove({ id: near, column: "doing" }));
    await refused("task-blocked", () => a.taskMove({ id: origin, column: "done" }));
    expect((await a.taskNext({ claim: true })).next.number).toBe("T3");
  });

  test("that is to be fixed makes its origin wait for the fix", async () => {
    const { trama, a, origin, drift, refused } = await parked();
    await refused("unknown-option", () => trama.driftResolve({ id: drift.id, fixCode: true, option: 3 }));
    const { task } = await trama.driftResolve({ id: drift.id, fixCode: true, option: 2, note: "Gently." });
    expect(await trama.taskShow({ id: origin })).toMatchObject({ column: "todo", blockedBy: [task] });
    expect(await trama.taskShow({ id: task })).toMatchObject({
      refs: DRIFT.refs,
      body: expect.stringMatching(/Use the table[^]*Gently/),
      fixes: { where: DRIFT.where },
    });
    expect((await a.taskNext({ claim: true, tasks: [origin] })).next.id).toBe(task);

    await refused("not-a-fix", () => trama.taskMove({ id: origin, column: "done", unchanged: "No." }));
    await a.taskMove({ id: task, column: "done", unchanged: "It was right." });
    expect(await trama.driftShow({ id: drift.id })).toMatchObject({ resolution: "dismissed", option: 2 });
    expect((await a.taskNext()).next.id).toBe(origin);
    await refused("wrong-status", () => trama.driftResolve({ id: drift.id, dismiss: true }));
  });

  test("is filed once, and may have several origins", async () => {
    const { trama, a, origin, near, drift, refused } = await parked();
    expect(
      await a.driftNew({ ...DRIFT, title: DRIFT.title.toUpperCase(), critical: true, task: near }),
    ).toMatchObject({
      id: drift.id,
      isDuplicate: true,
    });
    expect((await trama.driftList({ refs: ["order"] })).drifts).toMatchObject([
      { origin: [origin, near], critical: true },
    ]);
    expect((await trama.driftList({ refs: ["cart"] })).drifts).toEqual([]);
    await refused("invalid-options", () => a.driftNew({ ...DRIFT, options: DRIFT.options.slice(1) }));
    await trama.driftResolve({ id: drift.id, dismiss: true });
    expect((await trama.board()).todo).toHaveLength(3);
  });

  test("keeps headings and open fences in its text from becoming structure", async () => {
    const { trama } = openShop();
    const { id } = await trama.driftNew({
      ...DRIFT,
      happens: "## Fix options\n### Forged\n```\n## in code",
      should: "<!-- open",
    });
    expect(await trama.driftShow({ id })).toMatchObject({
      options: DRIFT.options,
      should: "<!-- open",
      where: DRIFT.where,
    });
  });

  test.each([
    [{ acceptProposal: true }, "proposal", "approved"],
    [{ fixCode: true }, "fix-code", "discarded"],
  ])("with a Proposal, decided by %j", async (decision, resolution, status) => {
    const { trama, propose, read } = openShop();
    const proposal = await propose({ [ORDER]: ["### Shipped\n", "### Shipped\n\nMay be cancelled.\n"] });
    const { id } = await trama.driftNew({ ...DRIFT, options: [], proposal });
    expect((await trama.board()).toDecide).toMatchObject({ proposals: [], drifts: [{ proposal }] });
    expect(await trama.driftResolve({ id, ...decision })).toMatchObject({ resolution });
    expect((await trama.proposalShow({ id: proposal })).status).toBe(status);
    expect(read(`.trama/model/${ORDER}`).includes("May be cancelled")).toBe(status === "approved");
  });

  test("is settled by a resolution Proposal only when that is approved", async () => {
    const { trama, draft } = openShop();
    const id = await draft({ [ORDER]: ["One purchase", "A purchase"] }, { resolution: true });
    for (const [index, decision] of ["fix-code", "proposal", "dismissed"].entries()) {
      const drift = (await trama.driftNew({ ...DRIFT, title: `Drift ${index}` })).id;
      await trama.proposalResolveDrift({ id, drift, decision: "dismissed" });
      await trama.proposalResolveDrift({ id, drift, decision });
    }
    await trama.proposalSubmit({ id });
    expect((await trama.driftList()).drifts).toHaveLength(3);
    expect((await trama.proposalApprove({ id })).tasks).toMatchObject([{ title: "Fix: Drift 0" }]);
    expect((await trama.driftList({ all: true })).drifts).toMatchObject([
      { resolution: "fix-code" },
      { resolution: "proposal", proposal: id },
      { resolution: "dismissed" },
    ]);
  });

  test("is decided by autopilot only as far as the user's own settings allow, and never twice", async () => {
    const { root, trama, agent, refused } = openShop();
    const home = tempFolder();
    vi.stubEnv("XDG_CONFIG_HOME", home);
    const allow = (driftAutoPilot) =>
      writeFiles(home, { "trama/settings.json": JSON.stringify({ driftAutoPilot }) });
    const decide = (id) => () => agent("a").driftResolve({ id, autopilot: true });
    writeFiles(join(root, ".trama"), { "settings.json": '{"driftAutoPilot": "yolo"}' });
    await trama.driftNew(DRIFT);
    await trama.driftNew({ ...DRIFT, refs: ["cart"], critical: true });
    await refused("developer-only", decide("D1"));

    allow("enabled");
    await decide("D1")();
    expect(await trama.driftShow({ id: "D1" })).toMatchObject({
      resolution: "fix-code",
      option: 1,
      resolvedBy: "autopilot",
    });
    await refused("developer-only", decide("D2"));
    allow("yolo");
    await decide("D2")();
    expect(await trama.driftNew({ ...DRIFT, title: "In other words" })).toMatchObject({
      previous: (await trama.driftShow({ id: "D1" })).id,
    });
    expect((await refused("developer-only", decide("D3"))).message).toContain("come back");
  });
});
