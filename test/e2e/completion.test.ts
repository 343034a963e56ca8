import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { tempFolder, trama } from "../support/projects.ts";
import { openShop, ORDER } from "../support/shop.ts";

const offered = (cwd: string, ...typed: string[]) => {
  const { stdout, stderr, status } = trama(cwd, ["complete", "--", ...typed]);
  expect([status, stderr]).toEqual([0, ""]);
  return stdout.trim().replace(/\t.*/g, "").split("\n");
};

test.each([
  [["ana"], ["analyze"]],
  [["task", "ta"], ["take-back"]],
  [
    ["mission", "define", "question", ""],
    ["request", "answer"],
  ],
  [["analyze", "--str"], ["--strict"]],
  [["machine", "or"], ["order"]],
  [["--json", "machine", "or"], ["order"]],
  [
    ["state", "order/P"],
    ["order/Paid", "order/Packing"],
  ],
  [["event", "order.REA"], ["order.READY"]],
  [["task", "new", "A title", "--ref", "pay"], expect.arrayContaining(["payment", "payment/Captured"])],
  [["task", "show", ""], ["T1"]],
  [
    ["task", "move", "T1", "do"],
    ["doing", "done"],
  ],
  [
    ["install", "--platform", "co"],
    ["codex", "copilot"],
  ],
  [["explain", "never-e"], ["never-emitted"]],
])("%j is completed", async (typed, words) => {
  const { root, addTask } = openShop();
  await addTask("cart");
  const lines = offered(root, ...typed);
  expect([lines.pop(), lines]).toEqual([":4", words]);
});

test("files are left to the shell, and no project means no offer", () => {
  expect(offered(tempFolder(), "trace", "")).toEqual([":0"]);
  expect(offered(tempFolder(), "machine", "")).toEqual([":4"]);
  expect(offered(tempFolder(), "--root", openShop().root, "machine", "ca")).toEqual(["cart", ":4"]);
});

test("a name that a shell would expand is not offered", () => {
  const { root, change } = openShop();
  change(`.trama/model/${ORDER}`, ["### Refunding", "### R$HOME\n\n### R; ls\n\n### Refunding"]);
  expect(offered(root, "state", "order/R")).toEqual(["order/Refunding", ":4"]);
});

test("bash takes the script", () => {
  const input = `${trama(tempFolder(), ["completion", "bash"]).stdout}\ncomplete -p trama`;
  expect(spawnSync("bash", { input, encoding: "utf8" }).stdout).toContain("-F __trama_complete trama");
});
