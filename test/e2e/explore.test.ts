import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LOAN } from "../support/compile-files.ts";
import {
  cleanEnv,
  example,
  filesOf,
  projectWith,
  tempFolder,
  trama,
  tramaJson,
} from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

const ask = (...args: string[]) => tramaJson(example("shop"), ...args);

test("system and feature", () => {
  const system = ask("system");
  expect(system.features).toMatchObject([
    { id: "checkout", name: "Checkout", machines: ["cart", "payment"] },
    { id: "fulfilment", machines: ["delivery", "order"] },
  ]);
  expect(system.actors.at(-1)).toMatchObject({
    id: "warehouse",
    events: ["warehouse.PARCEL_PACKED", "warehouse.OUT_OF_STOCK"],
  });
  const { flows } = ask("feature", "checkout");
  expect(flows).toContainEqual({ event: "order.PLACED", machine: "payment" });
  expect(flows).toContainEqual({ event: "payment.CAPTURED", machine: "order" });
  expect(flows).not.toContainEqual({ event: "order.READY", machine: "delivery" });
});

test("machine", () => {
  const { states, events, feature } = ask("machine", "order");
  expect(feature).toBe("fulfilment");
  expect(states[2].children[1]).toEqual({
    name: "Awaiting pickup",
    initial: false,
    final: false,
    description: "",
    transitions: [
      { event: { owner: "delivery", name: "STARTED" }, target: "Shipped", prose: "", exact: true, line: 32 },
    ],
    children: [],
    parent: "Paid",
    line: 30,
  });
  expect(events[2]).toMatchObject({
    name: "REFUND_REQUESTED",
    bound: true,
    receivers: ["payment", "delivery"],
  });
});

test("state gives inherited exits and indirect ways in", () =>
  expect(ask("state", "order/packing")).toMatchObject({
    machine: "order",
    name: "Packing",
    initial: true,
    parent: "Paid",
    outgoing: [
      { from: "Packing" },
      { from: "Packing" },
      { from: "Paid", event: "customer.CANCEL", target: "Refunding" },
    ],
    incoming: [],
    indirect: [{ from: "Awaiting payment", target: "Paid" }],
  }));

test("event", () =>
  expect(ask("event", "delivery.FAILED")).toMatchObject({
    owner: "delivery",
    ownerKind: "machine",
    receivers: [
      { machine: "order", state: "Shipped", target: "Refunding", prose: "emits `REFUND_REQUESTED`." },
    ],
    emittedBy: [{ from: "In transit" }, { from: "At pickup point" }],
  }));

test("paths", () =>
  expect(ask("paths", "order", "Paid", "Refunding", "--max", "1")).toMatchObject({
    limited: true,
    paths: [
      [
        { state: "Packing" },
        { state: "Refunding", via: { source: "Packing", event: "warehouse.OUT_OF_STOCK" } },
      ],
    ],
  }));

test("gaps leaves out parents and final States, and counts inherited exits", () => {
  const { rows, gaps } = ask("gaps", "payment");
  expect(rows.map(({ state }) => state)).toEqual([
    "Not due",
    "Charging",
    "Declined",
    "Captured",
    "Refunding",
  ]);
  expect(gaps).toContainEqual({ state: "Declined", event: "gateway.CHARGE_ACCEPTED" });
  expect(gaps).not.toContainEqual({ state: "Declined", event: "clock.PAYMENT_TIMED_OUT" });
});

test("search ignores case and accents, and needs every word", () => {
  expect(ask("search", "TRÀCKING", "code").hits).toEqual([
    {
      ref: "requirements/data#delivery/In transit",
      kind: "requirement",
      text: "- Keep the carrier's tracking code.",
    },
  ]);
  expect(ask("search", "order.ready").hits.map(({ ref }) => ref)).toEqual([
    "order.READY",
    "delivery/Not booked/order.READY",
  ]);
  expect(ask("search", "--input", '{"query": "tracking unicorn"}').hits).toEqual([]);
});

test("requirements apply to an element and all inside it", () => {
  const refs = (sections) => sections.map(({ ref }) => ref.replace("requirements/", ""));
  expect(refs(ask("requirements", "order/Packing").sections)).toEqual([
    "data#General",
    "data#order",
    "ui#General",
    "ui#order/Paid",
  ]);
  expect(refs(ask("requirements", "order").within)).toEqual([
    "rules#order.REFUND_REQUESTED",
    "ui#order/Paid",
  ]);
  expect(refs(ask("requirements", "payment").within)).toContain("rules#order.REFUND_REQUESTED");
  expect(refs(ask("requirements", "rules").sections)).toEqual(["rules#cart", "rules#order.REFUND_REQUESTED"]);
  expect(ask("requirements").areas.map(({ id }) => id)).toEqual(["data", "rules", "ui"]);
});

test.each([
  [["machine", "ordr"], "unknown-machine", "`order`"],
  [["machine", "customer"], "unknown-machine", "Choose from"],
  [["state", "order/Payd"], "unknown-state", "`order/Paid`"],
  [["state", "Packing"], "unknown-state", "`order/Packing`"],
  [["event", "FAILED"], "unknown-event", "`payment.FAILED` or `delivery.FAILED`"],
  [["requirements", "rule"], "unknown-element", "`rules`"],
  [["explain", "deadend"], "unknown-code", "`dead-end`"],
])("%j is refused with the nearest name", (args, code, hint) =>
  expect(ask(...args)).toMatchObject({ exitCode: 1, error: { code, hint: expect.stringContaining(hint) } }),
);

test.each([
  [["analyse"]],
  [["machine"]],
  [["system", "--nope"]],
  [["paths", "order", "Draft", "Paid", "--max", "x"]],
  [["analyze", "--format", "xml"]],
  [["search"]],
  [[]],
])("%j is a usage error", (args) => {
  const root = example("shop");
  expect(trama(root, args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^error\[|^Usage/),
  });
  expect(JSON.parse(trama(root, ["--json", ...args]).stdout).error.message).toMatch(/\w/);
});

test("an invalid Model is still explored, but never with exit 0", () => {
  const root = projectWith({ [LOAN]: "# Loan\n## States\n### Out (initial)\n- `member.RETURN` → Gone\n" });
  expect(tramaJson(root, "machine", "loan")).toMatchObject({
    exitCode: 1,
    id: "loan",
    error: { code: "invalid-model" },
  });
  expect(trama(root, ["system"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("trama validate"),
  });
});

test("a report says what, where and what next, with a path that opens from a subfolder", () => {
  const root = projectWith({
    [LOAN]:
      "# Loan\n## States\n### 貸出 (initial)\n- `member.RETURN` → 貸出: 返却\u001b[2J; emits `ENDID`\n## Events\n### ENDED\n",
  });
  expect(
    trama(join(root, ".trama/model"), ["analyze", "loan"]).stdout.split("\n\n")[0].replaceAll("\\", "/"),
  ).toBe(
    [
      "warning[undeclared-emission]: Machine `loan` emits `ENDID` here, but does not declare it.",
      "  lending/loan.md:4:40",
      "  4 | - `member.RETURN` → 貸出: 返却\ufffd[2J; emits `ENDID`",
      "    |                                            ^^^^^",
      "  hint: Did you mean `ENDED`?",
    ].join("\n"),
  );
  expect(trama(root, ["analyze"], { env: { ...cleanEnv, FORCE_COLOR: "1" } }).stdout).toContain("\u001b[33m");
});

describe("init", () => {
  test("makes a valid project, and changes nothing the second time", () => {
    const root = tempFolder();
    expect(tramaJson(root, "init", "--dry-run").files).toContainEqual({
      path: ".trama/model/system.md",
      action: "create",
    });
    expect(filesOf(root)).toEqual({});
    writeFiles(root, { ".trama/requirements/ui/area.md": "---\ndescription: Mine.\n---\n# Mine\n" });
    tramaJson(root, "init");
    expect(tramaJson(root, "analyze", "--strict").exitCode).toBe(0);
    expect(tramaJson(root, "requirements").areas.map(({ name }) => name)).toEqual([
      "Data",
      "Quality",
      "Business rules",
      "Technology",
      "Mine",
    ]);
    expect(tramaJson(root, "init").files).toEqual([]);
  });

  test("copies the example, but not into another Model", () => {
    const root = tempFolder();
    tramaJson(root, "init", "--example");
    expect(filesOf(join(root, ".trama/model"))).toEqual(filesOf(join(example("shop"), ".trama/model")));
    expect(tramaJson(projectWith(), "init", "--example").error.code).toBe("not-empty");
  });
});
