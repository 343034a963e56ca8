import { execaSync } from "execa";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { openProject } from "../../workflow/index.ts";
import { LOAN, loanText } from "../support/compile-files.ts";
import { commitAll, example, projectWith, trama, tramaJson } from "../support/projects.ts";
import { SEEDED } from "../support/random-machines.ts";
import { openShop, ORDER, STRAND_ORDER } from "../support/shop.ts";

test("the shop verifies, and without one Transition it shows the Events that strand an order", () => {
  const { root, change } = openShop();
  expect(trama(root, ["verify", "--strict"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Complete: 17 .* No findings, 3 silenced/),
  });
  change(`.trama/model/${ORDER}`, STRAND_ORDER);
  const { findings, complete, exitCode } = tramaJson(root, "verify");
  expect([complete, exitCode, tramaJson(root, "verify", "--strict").exitCode]).toEqual([true, 0, 1]);
  expect(findings).toMatchObject([{ kind: "stuck", subject: "order/Awaiting payment", possible: false }]);
  const events = ["customer.ADD_ITEM", "customer.CHECK_OUT", "clock.PAYMENT_TIMED_OUT"];
  expect(findings[0].trace.map(({ event }) => event)).toEqual(events);
  expect(trama(root, ["verify"]).stdout).toContain(
    "    3. clock.PAYMENT_TIMED_OUT\n       payment: Charging → Failed, emits payment.FAILED\n",
  );
  for (const format of ["sarif", "github", "gitlab"])
    expect(trama(root, ["verify", "--format", format]).stdout).toContain(`After: ${events.join(", ")}.`);
  expect(tramaJson(root, "verify", "cart").findings).toEqual([]);
});

test("a violated rule, a search that is cut short and an invalid Model each exit with 1", () => {
  const { root, change } = openShop();
  expect(trama(root, ["verify", "--max-states", "5"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Not complete"),
  });
  expect(trama(root, ["verify", "--max-states", "5", "--format", "sarif"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Not complete"),
  });
  change(".trama/model/checkout/cart.md", ["emits `CHECKED_OUT`", "if in stock; emits `CHECKED_OUT`"]);
  change(".trama/model/system.md", [/$/, "- never `order/Paid` and `delivery/Booked`\n"]);
  expect(tramaJson(root, "verify")).toMatchObject({
    exitCode: 1,
    complete: true,
    findings: [{ kind: "violated", severity: "error", possible: true }],
  });
  change(".trama/model/system.md", ["Booked", "Bucked"]);
  expect(tramaJson(root, "verify")).toMatchObject({
    exitCode: 1,
    complete: false,
    errors: [{ code: "unknown-rule-state" }],
  });
});

test("a rule follows a rename, and a Proposal shows the findings that it adds and removes", async () => {
  const { root, trama: sdk, read, propose } = openShop();
  commitAll(root);
  await sdk.rename({ ref: "delivery/In transit", name: "On its way" });
  expect((await sdk.diff({ revision: "HEAD" })).changes).toMatchObject([{ change: "renamed" }]);
  await sdk.rename({ ref: "payment", name: "charge" });
  expect(read(".trama/model/system.md")).toContain("- never `delivery/On its way` and `charge/Refunding`");

  const breaking = await propose({ [ORDER]: ["- `charge.FAILED` → Cancelled\n", ""] });
  expect(trama(root, ["proposal", "show", breaking]).stdout).toMatch(
    /Findings of `verify` gained\n- stuck: `order` can be left in `Awaiting payment`.*After: /,
  );
  await sdk.proposalApprove({ id: breaking });
  const mending = await propose({ [ORDER]: ["→ Paid\n", "→ Paid\n- `charge.FAILED` → Cancelled\n"] });
  expect((await sdk.proposalShow({ id: mending })).findings).toMatchObject({
    gained: [],
    lost: [{ kind: "stuck" }],
    complete: true,
  });
});

test("the shop's own log conforms and covers all; with the documented bug it yields one Drift", async () => {
  const { root, change, trama: sdk, read } = openShop();
  const runTests = () => execaSync(process.execPath, ["--test"], { cwd: root });
  runTests();
  expect(tramaJson(root, "trace", "trace.jsonl")).toMatchObject({
    exitCode: 0,
    conforms: true,
    coverage: { unseen: [] },
  });

  change("src/order.js", ['"Awaiting pickup"];', '"Awaiting pickup", "Shipped"];']);
  runTests();
  const first = tramaJson(root, "trace", "trace.jsonl", "--file-drifts");
  expect(first).toMatchObject({
    exitCode: 1,
    divergences: [
      {
        machine: "order",
        state: "Shipped",
        event: "customer.CANCEL",
        actual: "Refunding",
        allowed: ["Shipped"],
        count: 1,
      },
    ],
    drifts: [{ number: "D1", isNew: true }],
  });
  expect(trama(root, ["trace", "-", "--file-drifts"], { input: read("trace.jsonl") }).stdout).toContain(
    "Already filed as Drift D1",
  );
  expect(await sdk.driftShow({ id: "D1" })).toMatchObject({
    refs: ["order/Shipped"],
    happens: expect.stringContaining('"event":"customer.CANCEL","state":"Refunding"'),
    options: [{ title: "Refuse the Event there" }, { title: "Go where the Model says" }],
  });
  await sdk.rename({ ref: "order/Shipped", name: "Sent" });
  expect(
    (await sdk.trace({ log: [read("trace.jsonl").replaceAll("Shipped", "Sent")], fileDrifts: true })).drifts,
  ).toMatchObject([{ isNew: false }]);
  await sdk.rename({ ref: "order/Sent", name: "Shipped" });
  await sdk.driftResolve({ id: "D1", acceptProposal: true });
  expect(await sdk.trace({ log: `${root}/trace.jsonl` })).toMatchObject({ conforms: true });
});

test("where the Model demands a move, keeping the code turns that Transition, and staying is no fix", async () => {
  const { trama: sdk, read } = openShop();
  const log = ['{"machine":"order","event":"cart.CHECKED_OUT","state":"Shipped"}\n'];
  await sdk.trace({ log, fileDrifts: true });
  expect((await sdk.driftShow({ id: "D1" })).options[1].title).toBe("Keep the Event from occurring there");
  await sdk.driftResolve({ id: "D1", acceptProposal: true });
  expect(read(`.trama/model/${ORDER}`).match(/`cart.CHECKED_OUT` → \w+/g)).toEqual([
    "`cart.CHECKED_OUT` → Shipped",
  ]);
});

describe("a log", () => {
  const loan = loanText(`
    ### Requested (initial)
    - \`member.BORROW\` → Out: emits \`STARTED\`.
    - \`member.WITHDRAW\` → Closed: only on weekdays.
    ### Out
    #### On time (initial)
    - \`member.BORROW\` → Late: if it is due.
    #### Late
    - \`member.RETURN\` → Closed
    ### Closed (final)
    ## Events
    ### STARTED
  `);
  const check = (...lines: (string | object)[]) =>
    openProject(projectWith({ [LOAN]: loan })).trace({
      log: lines.map(
        (line) => `${typeof line === "string" ? line : JSON.stringify({ machine: "loan", ...line })}\n`,
      ),
    });
  const on = (event: string, state: string, instance?) => ({ event: `member.${event}`, state, instance });

  test("may stay put under a condition, name an ancestor, and start afresh", async () => {
    const lines = [
      on("WITHDRAW", "Requested"),
      on("RETURN", "requested"),
      on("BORROW", "Out"),
      on("BORROW", "Out"),
      on("RETURN", "Closed"),
    ];
    expect(
      await check(
        ...lines,
        { state: "Late" },
        on("RETURN", "Closed"),
        on("BORROW", "On time", 2),
        on("BORROW", "Late", "2"),
      ),
    ).toMatchObject({
      conforms: true,
      coverage: { unseen: [{ event: "member.WITHDRAW" }] },
    });
  });

  test("diverges by staying where only a clause is written; equal lines count once, and checking goes on", async () => {
    const { divergences } = await check(
      on("BORROW", "Requested", 1),
      on("BORROW", "Requested", 2),
      on("RETURN", "Lost", 1),
      on("RETURN", "Closed", 1),
    );
    expect(divergences).toMatchObject([
      { line: 1, instance: "1", state: "Requested", actual: "Requested", allowed: ["On time"], count: 2 },
      { line: 3, actual: "Lost", allowed: ["Requested"] },
    ]);
  });

  test("keeps long numbers apart, needs an Event, and files no Drift that a cut-off line explains", async () => {
    const long = (id: string) =>
      `{"machine": "loan", "instance": 123456789012345678${id}, "event": "member.BORROW", "state": "On time"}`;
    expect(
      (
        await check(
          long("1"),
          '{"machine": "loan", "instance": 1234567890123456782, "state": "Closed"}',
          long("1"),
        )
      ).conforms,
    ).toBe(true);
    expect((await check({ evt: "member.BORROW", state: "Out" })).conforms).toBe(false);
    const log = [
      '{"machine": "loan", "event": "member.BOR\n',
      JSON.stringify({ machine: "loan", ...on("RETURN", "Closed") }),
    ];
    expect(await openProject(projectWith({ [LOAN]: loan })).trace({ log, fileDrifts: true })).toMatchObject({
      divergences: [{ doubtful: true }],
      drifts: [],
    });
  });

  test("has its bad lines named, and the rest checked", async () => {
    const good = `\ufeff${JSON.stringify({ machine: "loan", ...on("BORROW", "Out") })}\r`;
    const result = await check(
      good,
      "",
      '{"oops',
      '{"machine": 7, "state": "Out"}',
      { machine: "lona", state: "Out" },
      { event: 3, state: "Out" },
      { state: "Nowhere" },
      on("RETURN", "Closed"),
    );
    expect(result.badLines.map(({ line }) => line)).toEqual([3, 4, 5, 6, 7]);
    expect(result).toMatchObject({
      conforms: false,
      divergences: [{ line: 8, state: "On time" }],
      lines: { checked: 2 },
    });
    expect(result.badLines[2].message).toContain("Did you mean `loan`?");
  });

  test("of any bytes, cut anywhere, gives the same answer as when whole", async () => {
    const sdk = openProject(projectWith({ [LOAN]: loan }));
    const value = fc.oneof(
      fc.constantFrom("loan", "Out", "Laté", "member.BORROW", "__proto__"),
      fc.jsonValue({ maxDepth: 1 }),
    );
    const entry = fc.record(
      { machine: fc.oneof(fc.constant("loan"), value), event: value, state: value, instance: value },
      { requiredKeys: [] },
    );
    const line = fc.oneof(
      entry.map((each) => JSON.stringify(each)),
      fc.string(),
    );
    await fc.assert(
      fc.property(fc.array(line), fc.nat(), async (lines, cut) => {
        const bytes = Buffer.from(lines.join("\n"));
        const at = cut % (bytes.length + 1);
        const whole = await sdk.trace({ log: [bytes.toString()] });
        expect(await sdk.trace({ log: [bytes.subarray(0, at), bytes.subarray(at)] as never })).toEqual(whole);
        expect(whole.lines.checked + whole.lines.bad + whole.lines.skipped).toBe(
          lines.filter((each) => each.trim()).length,
        );
      }),
      { ...SEEDED, numRuns: 150 },
    );
  });
});

test("a converted diagram is a draft that can be approved, and an export is as valid as its Model", () => {
  const root = example("shop");
  expect(tramaJson(root, "convert", "gift.mmd", "--feature", "extras")).toMatchObject({
    number: "P1",
    dropped: [],
  });
  for (const action of ["submit", "approve"]) expect(trama(root, ["proposal", action, "P1"]).status).toBe(0);
  expect(tramaJson(root, "event", "customer.CANCEL").receivers).toContainEqual(
    expect.objectContaining({ machine: "gift" }),
  );
  expect(trama(root, ["convert", "gift.mmd", "--feature", "extras"]).stderr).toContain(
    "`gift` is the ID of something else",
  );
  expect(trama(root, ["convert", "package.json", "--feature", "extras", "--id", "x"]).stderr).toContain(
    "package.json:1: It does not begin with",
  );
  expect(JSON.parse(trama(root, ["export", "--format", "json"]).stdout)).toMatchObject({
    name: "Shop",
    machines: { length: 5 },
    rules: { length: 2 },
  });
});

test("Trama's own Model is sound", () => {
  for (const command of ["analyze", "verify"])
    expect(trama(repository, [command, "--strict"])).toMatchObject({ status: 0 });
});
