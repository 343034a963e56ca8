import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { failWrite } from "../support/interrupt.cjs";
import { commitAll, filesOf, git } from "../support/projects.ts";
import { openShop, ORDER } from "../support/shop.ts";

const CART_PATH = ".trama/model/checkout/cart.md";
const ORDER_PATH = `.trama/model/${ORDER}`;

/** An approval that changes cart, then order, then cards, and that stopped after `appliedCount` files. */
async function interruptApproval(appliedCount: number) {
  const shop = openShop();
  const { root, trama } = shop;
  const id = await shop.draft({ "checkout/cart.md": ["so far", "NEW"], [ORDER]: ["One purchase", "NEW"] });
  await trama.taskNew({ title: "Build", refs: ["order", "cart"], proposal: id });
  await trama.proposalSubmit({ id });
  git(commitAll(root), "branch", "release");
  const filesBefore = filesOf(root);

  let moveCount = 0;
  const restore = failWrite(
    (name, [source]) =>
      name === "renameSync" && /journal.\d+.\d+$/.test(source) && moveCount++ === appliedCount,
  );
  await expect(trama.proposalApprove({ id }).finally(restore)).rejects.toMatchObject({ code: "unfinished" });

  /** Performs a write that changes no project file, and returns its warnings. */
  async function recover() {
    const warnings = [];
    const onWarning = (warning) => warnings.push(warning);
    await openProject({ root, onWarning }).announce({ kind: "task", title: "The next write" });
    return warnings;
  }

  /** The new content of `path`, from the directory that `warning` names. */
  function readSetAside(warning, path) {
    const directory = /`(\.trama\/local\/set-aside\/\d+)`/.exec(warning.message)[1];
    const line = shop
      .read(`${directory}/README.txt`)
      .split("\n")
      .find((line) => line.startsWith(`${path}: `));
    return shop.read(`${directory}/${line.slice(path.length + 2)}`);
  }

  function convertJournalToFormat1() {
    const journal = join(root, ".trama/local/journal");
    const directory = join(journal, String(Math.max(...readdirSync(journal).map(Number))));
    const entries = JSON.parse(readFileSync(join(directory, "changes.json"), "utf8"));
    writeFileSync(join(directory, "changes.json"), JSON.stringify(entries, ["path", "before", "deletes"]));
    rmSync(join(directory, "HEAD"), { force: true });
  }

  async function assertApproved() {
    expect([shop.read(CART_PATH), shop.read(ORDER_PATH)]).toEqual(
      Array(2).fill(expect.stringContaining("NEW")),
    );
    expect(await trama.proposalShow({ id })).toMatchObject({ status: "approved" });
    expect((await trama.taskList()).tasks).toMatchObject([{ title: "Build" }]);
  }

  return { ...shop, id, filesBefore, recover, readSetAside, convertJournalToFormat1, assertApproved };
}

test.for([0, 1])(
  "a change with %i files applied is set aside after a stash and a checkout",
  async (count) => {
    const { root, trama, filesBefore, recover, readSetAside } = await interruptApproval(count);
    git(root, "stash", "-u");
    git(root, "checkout", "release");
    expect((await trama.taskList()).tasks).toEqual([]);
    const warnings = await recover();
    expect(warnings).toMatchObject([{ code: "change-set-aside" }]);
    expect(filesOf(root)).toEqual(filesBefore);
    for (const path of [CART_PATH, ORDER_PATH]) expect(readSetAside(warnings[0], path)).toContain("NEW");
    expect(await recover()).toEqual([]);
    expect((await trama.board()).broken).toMatchObject([{ code: "change-set-aside" }]);
  },
);

test("an edit of a pending file is kept, and the applied files are rolled back", async () => {
  const { root, id, trama, read, change, filesBefore, recover, readSetAside } = await interruptApproval(1);
  expect(read(CART_PATH)).toContain("NEW");
  change(ORDER_PATH, ["One purchase", "By hand"]);
  expect(JSON.stringify(await trama.machine({ id: "cart" }))).not.toContain("NEW");
  const [warning] = await recover();
  expect(warning.message).toContain(`\`${ORDER_PATH}\` changed`);
  expect(filesOf(root)).toEqual({ ...filesBefore, [ORDER_PATH]: expect.stringContaining("By hand") });
  expect(readSetAside(warning, CART_PATH)).toContain("NEW");
  expect(await trama.proposalShow({ id })).toMatchObject({ status: "open" });
});

test("a rollback that is interrupted is finished by the next write", async () => {
  const { root, change, filesBefore, recover } = await interruptApproval(1);
  change(ORDER_PATH, ["One purchase", "By hand"]);
  const restore = failWrite((name, [, target]) => name === "renameSync" && target.endsWith("cart.md"));
  await expect(recover().finally(restore)).rejects.toMatchObject({ code: "file-system" });
  await recover();
  expect(filesOf(root)).toEqual({ ...filesBefore, [ORDER_PATH]: expect.stringContaining("By hand") });
  expect(existsSync(join(root, ".trama/local/set-aside"))).toBe(true);
});

test("a change is finished on the branch to which git carried its applied files", async () => {
  const { root, recover, assertApproved } = await interruptApproval(1);
  git(root, "checkout", "release");
  expect(await recover()).toEqual([]);
  await assertApproved();
});

test("a pending journal of format version 1 is finished", async () => {
  const { recover, convertJournalToFormat1, assertApproved } = await interruptApproval(1);
  convertJournalToFormat1();
  expect(await recover()).toEqual([]);
  await assertApproved();
});

test("a journal of format version 1 is set aside after a stash", async () => {
  const { root, filesBefore, recover, readSetAside, convertJournalToFormat1 } = await interruptApproval(1);
  convertJournalToFormat1();
  git(root, "stash", "-u");
  expect(readSetAside((await recover())[0], ORDER_PATH)).toContain("NEW");
  expect(filesOf(root)).toEqual(filesBefore);
});

test("a journal of format version 1, which cannot be rolled back, is finished around an edited file", async () => {
  const { id, trama, read, change, recover, readSetAside, convertJournalToFormat1 } =
    await interruptApproval(1);
  convertJournalToFormat1();
  change(ORDER_PATH, ["One purchase", "By hand"]);
  expect(readSetAside((await recover())[0], ORDER_PATH)).toContain("NEW");
  expect(read(ORDER_PATH)).toContain("By hand");
  expect(await trama.proposalShow({ id })).toMatchObject({ status: "approved" });
});
