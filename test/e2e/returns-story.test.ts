import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cleanEnv, example, trama } from "../support/projects.ts";
import { DRIFT, edited } from "../support/shop.ts";

test("a scripted agent and a developer take returns from request to History", () => {
  const root = example("shop");
  const as =
    (TRAMA_AGENT) =>
    (...args: string[]) => {
      const { status, stdout, stderr } = trama(root, args, { env: { ...cleanEnv, TRAMA_AGENT } });
      return status === 0 ? stdout.trim() : `exit ${status}: ${stderr}`;
    };
  const [developer, agent] = [as(undefined), as("agent")];
  const write = (file: string, edit) => {
    const path = join(root, agent("proposal", "edit", "P1", file));
    writeFileSync(path, edited(readFileSync(path, "utf8"), edit));
  };

  developer("init");
  const [request] = /\d[\d-]+/.exec(developer("request", "new", "Add returns to the shop"));
  agent("proposal", "new", "Returns", "--request", request, "--body", "## Decisions\n\n- 14 days.");
  write("customer", [/$/, "\n### SEND_BACK\n\nReturns the goods.\n"]);
  write("order", [
    "### Delivered (final)",
    "### Delivered\n\n- `customer.SEND_BACK` → Refunding: within 14 days; emits `REFUND_REQUESTED`.",
  ]);
  agent(
    "task",
    "new",
    "Take returns",
    "--proposal",
    "P1",
    "--ref",
    "order/Delivered",
    "--ref",
    "customer.SEND_BACK",
  );
  expect(agent("proposal", "submit", "P1")).toContain("No Task covers `order/Shipped/delivery.COMPLETED`");
  agent("task", "new", "Keep delivered orders open", "--proposal", "P1", "--ref", "order/Shipped");
  agent("proposal", "submit", "P1");

  expect(developer("proposal", "show", "P1")).toContain(
    "```diff\n- State Delivered (final)\n+ State Delivered\n+ Delivered: customer.SEND_BACK → Refunding: within 14 days; emits `REFUND_REQUESTED`.\n```",
  );
  expect(agent("proposal", "approve", "P1")).toMatch(/^exit 1: error\[developer-only\]/);
  expect(developer("proposal", "approve", "P1")).toContain("2 Tasks in To do");

  expect(agent("task", "next", "--batch", "--claim")).toMatch(/T1 .*held by agent.*\n- T2/);
  expect(agent("task", "show", "T1")).toMatch(/14 days\.[^]*A refund covers the goods/);
  agent("task", "move", "T1", "done");
  agent("drift", "new", "--input", JSON.stringify({ ...DRIFT, task: "T2" }));
  expect(agent("task", "next", "--claim")).toBe(
    "Nothing is runnable.\n\n## Waiting\n- T2 Keep delivered orders open: Blocked by Drift D1.",
  );
  expect(developer("drift", "show", "D1")).toContain("### 2. Use the table");
  expect(developer("drift", "resolve", "D1", "--fix-code", "--option", "2")).toContain("The fix is Task T3.");
  for (const task of ["T3", "T2"]) {
    expect(agent("task", "next", "--claim", "--proposal", "P1")).toMatch(new RegExp(`^- ${task} `));
    agent("task", "move", task, "done");
  }

  agent("history", "add", "Returns", "--summary", "Goods can be sent back.", "--task", "T1", "T2", "T3");
  expect(developer("task", "clear")).toBe("Cleared 3 Tasks.");
  expect([developer("board"), developer("history", "list")]).toEqual([
    "The Board is empty.",
    expect.stringContaining("Goods can be sent back."),
  ]);
  expect(developer("analyze", "--strict")).toContain("No errors, no warnings");
});
