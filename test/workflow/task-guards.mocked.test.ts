import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { tempFolder } from "../support/projects.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

vi.mock("node:fs", async (importOriginal) => {
  const original = await importOriginal<typeof import("node:fs")>();
  return { ...original, readdirSync: vi.fn(original.readdirSync) };
});

const createCardText = (yaml: string) => `---\n${yaml}\n---\n# A card\n`;
const CONFLICT = `${"<".repeat(7)} HEAD\nnote: a\n=======\nnote: b\n${">".repeat(7)} other`;

function writeCards(root: string, directory: string, cardCount: number, yaml: string) {
  const entries = Array.from({ length: cardCount }, (_, index) => [
    `x${String(index).padStart(7, "0")}-card.md`,
    createCardText(yaml),
  ]);
  writeFiles(join(root, ".trama", directory), Object.fromEntries(entries));
}

test("digits alone are not an ID prefix", async () => {
  const { root, trama, refused } = openShop();
  writeFiles(join(root, ".trama"), {
    "tasks/12abcdef-a.md": createCardText("technical: true"),
    "tasks/t1234abc-b.md": createCardText("technical: true"),
    "drifts/12abcdef-c.md": createCardText("status: open"),
  });
  await refused("unknown-task", () => trama.taskDelete({ id: "12" }));
  await refused("unknown-task", () => trama.taskDelete({ id: "T1234" }));
  await refused("unknown-drift", () => trama.driftResolve({ id: "12", dismiss: true }));
  expect(await trama.taskDelete({ id: "12a" })).toMatchObject({ id: "12abcdef" });
});

describe("Clear", () => {
  test("records the title, references and date of an uncited Task in the History", async () => {
    const { trama, addTask } = openShop();
    const [citedId, uncitedId] = [await addTask("cart"), await addTask("order")];
    for (const id of [citedId, uncitedId]) await trama.taskMove({ id, column: "done" });
    const [cited, uncited] = (await trama.taskList()).tasks;
    await trama.historyAdd({ title: "Carts", summary: "Done.", tasks: [citedId] });
    await trama.taskClear();
    const { entries } = await trama.historyList();
    expect(entries).toMatchObject([
      { title: "Cleared 1 Task", summary: "order", tasks: [uncitedId] },
      { title: "Carts", cleared: [{ id: citedId, finished: cited.finished }] },
    ]);
    expect((await trama.historyShow({ id: entries[0].id })).work).toEqual([
      { id: uncitedId, title: "order", refs: ["order"], finished: uncited.finished },
    ]);
    expect((await trama.taskClear()).files).toEqual([]);
  });

  test("does not list the directory once for each Task, and splits a long History entry", async () => {
    const { root, trama } = openShop();
    writeCards(root, "tasks", 201, "column: done");
    vi.mocked(readdirSync).mockClear();
    await trama.taskClear();
    const listings = vi.mocked(readdirSync).mock.calls.filter(([path]) => String(path).endsWith("tasks"));
    expect(listings.length).toBeLessThan(10);
    expect((await trama.historyList()).entries.map(({ cleared }) => cleared.length)).toEqual([1, 200]);
  });
});

test("the History names the file and line of a merge conflict", async () => {
  const { root, trama } = openShop();
  const path = ".trama/history/aaaa1111-entry.md";
  writeFiles(root, { [path]: createCardText(`summary: Done.\n${CONFLICT}`) });
  expect(await trama.historyList()).toMatchObject({ entries: [], broken: [{ path, line: 3 }] });
});

describe("an agent", () => {
  test("cannot finish a Task that it never claimed or that was taken back", async () => {
    const { trama, agent, addTask, refused } = openShop();
    const id = await addTask("cart");
    const finishTask = () => agent("a").taskMove({ id, column: "done" });
    await refused("task-not-held", finishTask);
    await agent("a").taskNext({ claim: true });
    await trama.taskTakeBack({ id });
    await refused("task-not-held", finishTask);
    await agent("a").taskNext({ claim: true });
    expect(await finishTask()).toMatchObject({ column: "done" });
  });

  test("cannot finish another Task after the short numbers were reassigned", async () => {
    const { root, trama, agent, addTask, refused } = openShop();
    for (const ref of ["delivery", "order", "cart"]) await addTask(ref);
    await trama.taskDelete({ id: "T1" });
    const { next } = await agent("a").taskNext({ claim: true });
    rmSync(join(root, ".trama/local"), { recursive: true });
    await refused("task-not-held", () => agent("a").taskMove({ id: next.number, column: "done" }));
  });

  test("cannot come to hold a Task that overlaps another holder's", async () => {
    const { agent, addTask, refused } = openShop();
    for (const refs of [["order"], ["order/Paid"], [], ["cart"]]) await addTask(...refs);
    await agent("a").taskNext({ claim: true });
    for (const id of ["T2", "T3"])
      await refused("task-overlaps", () => agent("b").taskMove({ id, column: "doing" }));
    await agent("b").taskMove({ id: "T4", column: "doing" });
    await refused("task-overlaps", () => agent("b").taskEdit({ id: "T4", refs: ["order/Paid"] }));
    expect(await agent("a").taskMove({ id: "T2", column: "doing" })).toMatchObject({ agent: "a" });
  });
});

describe("an invalid Drift", () => {
  test.each([
    ["a merge conflict", { "aaaa1111-a.md": `refs: [order]\n${CONFLICT}` }, []],
    ["invalid YAML", { "aaaa1111-a.md": "note: see also: the log\nrefs: [order]" }, []],
    ["an invalid status", { "aaaa1111-a.md": "status: opne\nrefs: [order]" }, []],
    ["a misspelled `refs`", { "aaaa1111-a.md": "ref: order" }, []],
    ["a duplicate ID", { "aaaa1111-a.md": "refs: [order]", "aaaa1111-b.md": "refs: [order]" }, ["T2"]],
    ["an invalid name", { "lost.md": "refs: [order]" }, ["T2"]],
  ])("with %s withholds every Task that it may block", async (_, files, expectedNumbers) => {
    const { root, trama, agent, addTask, refused } = openShop();
    for (const ref of ["order", "cart"]) await addTask(ref);
    for (const [name, yaml] of Object.entries(files))
      writeFiles(root, { [`.trama/drifts/${name}`]: createCardText(yaml) });
    const { batch, waiting } = await agent("a").taskNext({ batch: true });
    expect(batch.map(({ number }) => number)).toEqual(expectedNumbers);
    expect(waiting[0]).toMatchObject({
      reason: "invalid-card",
      message: expect.stringContaining(Object.keys(files)[0]),
    });
    await refused("task-blocked", () => agent("a").taskMove({ id: "T1", column: "doing" }));
    expect(await trama.taskMove({ id: "T1", column: "doing" })).toMatchObject({ column: "doing" });
  });

  test("is not assumed for a README or a merge tool's backup", async () => {
    const { root, trama, addTask } = openShop();
    const id = await addTask("order");
    writeFiles(join(root, ".trama/drifts"), {
      "README.md": "# Drifts\n",
      "aaaa1111-a.md.orig": createCardText(CONFLICT),
    });
    expect((await trama.taskNext()).next).toMatchObject({ id });
  });
});

describe("a fix Task", () => {
  async function openShopWithFix() {
    const shop = openShop();
    const drift = await shop.trama.driftNew({ ...DRIFT, task: await shop.addTask("cart") });
    const { task } = await shop.trama.driftResolve({ id: drift.id, fixCode: true });
    return { ...shop, drift, fix: await shop.trama.taskShow({ id: task }) };
  }

  test("is deleted only by the developer, which reopens its Drift for the developer", async () => {
    const { trama, agent, drift, fix, refused } = await openShopWithFix();
    await refused("developer-only", () => agent("a").taskDelete({ id: fix.id }));
    expect(await trama.taskDelete({ id: fix.id })).toMatchObject({ reopened: { id: drift.id } });
    expect((await trama.driftList()).drifts).toMatchObject([
      { status: "open", resolution: null, task: null, option: null, decidedBy: null },
    ]);
    expect(await trama.taskShow({ id: "T1" })).toMatchObject({ blockedBy: [drift.id] });

    const configDirectory = tempFolder();
    writeFiles(configDirectory, { "trama/settings.json": '{"driftAutoPilot": "yolo"}' });
    vi.stubEnv("XDG_CONFIG_HOME", configDirectory);
    await refused("developer-only", () => agent("a").driftResolve({ id: drift.id, autopilot: true }));
  });

  test("that is done leaves its Drift resolved when it is deleted", async () => {
    const { trama, fix } = await openShopWithFix();
    await trama.taskMove({ id: fix.id, column: "done" });
    await trama.taskDelete({ id: fix.id });
    expect((await trama.driftList()).drifts).toEqual([]);
  });

  test("is not deleted while its Drift is unreadable", async () => {
    const { trama, change, drift, fix, refused } = await openShopWithFix();
    change(drift.path, ["critical: false", CONFLICT]);
    await refused("broken-card", () => trama.taskDelete({ id: fix.id }));
  });

  test("that is unreadable still blocks the Drift's origin", async () => {
    const { trama, change, fix } = await openShopWithFix();
    change(fix.path, ["column: todo", CONFLICT]);
    expect(await trama.taskNext()).toMatchObject({ next: null, waiting: [{ reason: "invalid-card" }] });
  });
});

test.each([{ fixCode: true }, { dismiss: true }])(
  "deciding a Drift with %j discards the Proposal that would keep the code",
  async (decision) => {
    const { trama, draft, refused } = openShop();
    const drift = await trama.driftNew(DRIFT);
    const id = await draft({ [ORDER]: ["One purchase", "A purchase"] }, { resolution: true });
    await trama.proposalResolveDrift({ id, drift: drift.id, decision: "proposal" });
    await trama.proposalSubmit({ id });
    await trama.driftResolve({ id: drift.id, ...decision });
    await refused("wrong-status", () => trama.proposalApprove({ id }));
    expect(await trama.proposalShow({ id })).toMatchObject({ status: "discarded" });
  },
);

test("lists name at most five blockers of a Task, and its brief names all", async () => {
  const { root, trama } = openShop();
  writeCards(root, "tasks", 3, "refs: [order/Paid]");
  writeCards(root, "drifts", 30, "refs: [order]");
  const truncated = { blockedBy: { length: 5 }, blockers: { length: 5 }, hasMoreBlockers: true };
  expect((await trama.board()).todo[0]).toMatchObject(truncated);
  expect((await trama.taskList()).tasks[0]).toMatchObject(truncated);
  expect((await trama.taskNext()).waiting[0].by).toHaveLength(5);
  expect(await trama.taskShow({ id: "T1" })).toMatchObject({
    blockedBy: { length: 30 },
    hasMoreBlockers: false,
  });
  expect((await trama.driftShow({ id: "D30" })).blocks).toHaveLength(3);
});
