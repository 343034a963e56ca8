import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { filesOf } from "../support/projects.ts";
import { DRIFT, openShop, ORDER, type Edit } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const MODEL_ORDER = `.trama/model/${ORDER}`;
const RETURNS: Edit = [
  "### Delivered (final)",
  "### Delivered\n\n- `customer.CANCEL` → Returned\n\n### Returned (final)",
];
const REWORD: Edit = ["One purchase", "A purchase"];
const summary = (changes) =>
  changes.filter(({ isImplied }) => !isImplied).map(({ change, ref }) => `${change} ${ref}`);

test("a Proposal goes from draft to the Model, and its Tasks to To do in their order", async () => {
  const { trama, draft, read, refused } = openShop();
  const before = read(MODEL_ORDER);
  const id = await draft({ order: RETURNS });
  for (const title of ["c", "a", "b"]) await trama.taskNew({ title, refs: ["order"], proposal: id });
  expect(read((await trama.proposalShow({ id })).path)).toContain(
    `${ORDER}: ${createHash("sha256").update(before).digest("hex")}`,
  );
  await refused("wrong-status", () => trama.proposalApprove({ id }));

  await trama.proposalSubmit({ id });
  await trama.proposalEdit({ id, path: ORDER });
  expect(await trama.board()).toMatchObject({
    inWriting: [{ id, status: "draft" }],
    toDecide: { proposals: [] },
    todo: [],
  });
  await trama.proposalSubmit({ id });
  await trama.proposalApprove({ id }, { dryRun: true });
  expect(read(MODEL_ORDER)).toBe(before);

  expect(await trama.proposalApprove({ id })).toMatchObject({ status: "approved", needsScan: false });
  expect(read(MODEL_ORDER)).toContain("### Returned (final)");
  expect(
    (await trama.taskList()).tasks.map(({ number, title, proposal }) => [number, title, proposal]),
  ).toEqual([
    ["T1", "c", id],
    ["T2", "a", id],
    ["T3", "b", id],
  ]);
  expect(summary((await trama.proposalShow({ id })).changes)).toContain("added order/Returned");
  await refused("wrong-status", () => trama.proposalApprove({ id }));
  await refused("wrong-status", () => trama.proposalEdit({ id, path: ORDER }));
});

test("errors are placed in the Proposal's copy, also when it breaks a file that it does not touch", async () => {
  const { trama, draft, refused } = openShop();
  const id = await draft({ [ORDER]: [/READY/g, "PACKED"], "checkout/cart.md": ["→ Abandoned", "→ Left"] });
  const { details } = await refused("invalid-model", () => trama.proposalSubmit({ id }));
  expect(details.errors.map(({ path }) => path.replace(id, "ID"))).toEqual([
    ".trama/proposals/ID-a-change/model/checkout/cart.md",
    ".trama/model/fulfilment/delivery.md",
  ]);
  expect((await trama.validate({ proposal: id })).errors).toEqual(details.errors);
});

test("approval checks again what has happened to the Model since", async () => {
  const { trama, propose, apply, refused } = openShop();
  const id = await propose({
    "checkout/cart.md": ["### Filled\n", "### Filled\n\n- `warehouse.OUT_OF_STOCK` → Empty"],
  });
  await apply({ [ORDER]: [/.*OUT_OF_STOCK.*\n/, ""], "actors/warehouse.md": [/### OUT_OF_STOCK[^]*/, ""] });
  await refused("invalid-model", () => trama.proposalApprove({ id }));
});

test("a stale Proposal never overwrites newer work, and line endings do not make it stale", async () => {
  const { trama, propose, change, read, refused } = openShop();
  const [first, second] = [await propose({ [ORDER]: RETURNS }), await propose({ [ORDER]: REWORD })];
  expect((await trama.proposalShow({ id: first })).openCards).toMatchObject([{ id: second }]);
  change(MODEL_ORDER, [/\n/g, "\r\n"]);
  await trama.proposalApprove({ id: first });
  expect(read(MODEL_ORDER)).not.toMatch(/(?<!\r)\n/);
  expect(await trama.proposalShow({ id: second })).toMatchObject({
    stale: [ORDER],
    changes: [{ ref: "order" }],
  });
  await refused("stale", () => trama.proposalApprove({ id: second }));
});

test("a file put in the folder by hand counts if it is new, and cannot replace one unseen", async () => {
  const { root, trama, draft, read, refused } = openShop();
  const id = await draft({});
  const folder = `.trama/proposals/${id}-a-change/model`;
  await refused("empty-proposal", () => trama.proposalSubmit({ id }));
  writeFiles(root, { [`${folder}/actors/clerk.md`]: "# Clerk\n", [`${folder}/system.md`]: "# Teas\n" });
  await refused("unregistered-file", () => trama.proposalSubmit({ id }));
  await refused("unregistered-file", () => trama.proposalEdit({ id, path: "system.md" }));
  await trama.proposalEdit({ id, path: "system.md", keep: true });
  await trama.proposalSubmit({ id });
  await trama.proposalApprove({ id });
  expect([read(".trama/model/actors/clerk.md"), read(".trama/model/system.md")]).toEqual([
    "# Clerk\n",
    "# Teas\n",
  ]);
});

test("a Proposal is written on top of those that it requires, and waits for them", async () => {
  const { trama, propose, read, refused } = openShop();
  const first = await propose({ [ORDER]: RETURNS });
  const second = await propose({ "system.md": ["tea", "coffee"] }, { requires: [first] });
  const third = await propose(
    { [ORDER]: ["### Returned (final)", "### Returned (final)\n\nBack."] },
    { requires: [second] },
  );
  const fourth = await propose({ "system.md": ["small", "big"] }, { requires: [third] });
  expect(summary((await trama.proposalShow({ id: third })).changes)).toEqual(["changed order/Returned"]);
  await refused("requires-unapproved", () => trama.proposalApprove({ id: third }));
  for (const id of [first, second]) await trama.proposalApprove({ id });
  await trama.proposalReject({ id: third, feedback: "No.\n## Not a heading" });
  expect(read((await trama.proposalShow({ id: third })).path)).toMatch(
    /\n## Feedback\n\nNo.\n\\## Not a heading\n$/,
  );
  await refused("requires-lost", () => trama.proposalApprove({ id: fourth }));
});

test("scope is what changed, what lost a part and what leads into a change; Tasks must cover it", async () => {
  const { trama, draft, change, refused } = openShop();
  const id = await draft({
    [ORDER]: RETURNS,
    "checkout/cart.md": [/.*last item.*\n/, ""],
    "requirements/ui/screens.md": ["360", "320"],
  });
  change(`.trama/proposals/${id}-a-change/model/checkout/cart.md`, [
    "- `customer.REMOVE_ITEM` → Filled: other items remain.\n",
    "",
  ]);
  const { scope, warnings, path } = await trama.proposalShow({ id });
  expect(scope.map(({ reason, ref }) => `${reason}: ${ref}`)).toEqual([
    "changed: order/Delivered",
    "changed: order/Delivered/customer.CANCEL",
    "changed: order/Returned",
    "changed: requirements/ui#General",
    "removed: cart/Filled",
    "lead into a change: order/Shipped/delivery.COMPLETED",
  ]);
  expect(warnings).toMatchObject({ gained: [{ subject: "customer.REMOVE_ITEM" }], lost: [] });

  await trama.taskNew({
    title: "Returns",
    refs: ["order/Delivered", "order/returned", "cart"],
    proposal: id,
  });
  const { message } = await refused("uncovered-scope", () => trama.proposalSubmit({ id }));
  expect(message).toContain(
    "No Task covers `requirements/ui#General` or `order/Shipped/delivery.COMPLETED`.",
  );
  await trama.taskNew({ title: "Narrow", refs: ["requirements/ui"], technical: true, proposal: id });
  change(path, [/$/, "\n## Already present\n\n- `delivery.COMPLETED` src/order.ts\n"]);
  expect(await trama.proposalSubmit({ id })).toMatchObject({ status: "open" });
});

describe("what is removed", () => {
  test("gets one Task for each outermost element, on what is left", async () => {
    const { trama, apply } = openShop();
    await apply({
      "fulfilment/delivery.md": null,
      "actors/carrier.md": null,
      "system.md": [/- never `delivery.*\n/, ""],
      [ORDER]: [/`delivery\.\w+`/g, "`customer.COLLECT`"],
      "requirements/data/records.md": [/## delivery[^]*/, ""],
    });
    expect(
      (await trama.taskList()).tasks.map(({ title, refs }) => [
        title.replace("Remove code of ", ""),
        ...refs,
      ]),
    ).toEqual([
      ["carrier"],
      ["delivery", "fulfilment"],
      ["order/Awaiting pickup/delivery.STARTED", "order/Awaiting pickup"],
      ["order/Shipped/delivery.COMPLETED", "order/Shipped"],
      ["order/Shipped/delivery.FAILED", "order/Shipped"],
    ]);
  });

  test("is not what was renamed or moved, and open cards follow a rename", async () => {
    const { trama, apply, addTask, read } = openShop();
    await addTask("order/Packing/warehouse.PARCEL_PACKED", "cart/Empty");
    const { id } = await apply({
      [ORDER]: read(MODEL_ORDER)
        .replaceAll("Packing", "Boxing")
        .replace("PARCEL_PACKED", "BOXED")
        .replaceAll("`cart.", "`basket."),
      "actors/warehouse.md": ["PARCEL_PACKED", "BOXED"],
      "checkout/cart.md": null,
      "fulfilment/basket.md": read(".trama/model/checkout/cart.md"),
      "requirements/ui/screens.md": ["## cart", "## basket"],
      "requirements/rules/money.md": ["## cart", "## basket"],
    });
    expect(summary((await trama.proposalShow({ id })).changes)).toEqual([
      "renamed warehouse.BOXED",
      "renamed basket",
      "renamed order/Boxing",
    ]);
    expect((await trama.taskList()).tasks).toMatchObject([
      { refs: ["order/Boxing/warehouse.BOXED", "basket/Empty"] },
    ]);
  });
});

test("layout is no change in behaviour", async () => {
  const { trama, draft, read } = openShop();
  const swapped = read(MODEL_ORDER)
    .replace(/(.*CAPTURED.*\n)(.*FAILED.*\n)/, "$2$1")
    .replaceAll("→", "->")
    .replaceAll("\n\n", "\n");
  expect(await trama.proposalShow({ id: await draft({ [ORDER]: swapped }) })).toMatchObject({
    changes: [],
    scope: [],
  });
});

test("an agent decides only in the developer's words, which stay on the card", async () => {
  const { trama, agent, propose, read, refused } = openShop();
  const id = await propose({ [ORDER]: REWORD });
  await trama.driftNew(DRIFT);
  const { proposalApprove, proposalReject, proposalDiscard, driftResolve } = agent("a");
  for (const decide of [proposalApprove, proposalReject, proposalDiscard])
    await refused("developer-only", () => decide({ id, asked: " " }));
  await refused("developer-only", () => driftResolve({ id: "D1", dismiss: true }));
  expect(read((await proposalApprove({ id, asked: "Yes: go" })).path)).toContain('asked: "Yes: go"');
});

test("a design request stays out of git, and goes when its Proposal is submitted", async () => {
  const { root, trama, draft } = openShop();
  const request = await trama.requestNew({ text: "# Add returns\nPlease." });
  const { id: placeholder } = await trama.announce({ kind: "proposal", title: "A change" });
  expect((await trama.board()).inWriting).toMatchObject([
    { kind: "request", title: "Add returns" },
    { id: placeholder },
  ]);
  const id = await draft({ [ORDER]: REWORD }, { request: request.id });
  expect((await trama.board()).inWriting).toMatchObject([{ id }]);
  await trama.proposalSubmit({ id });
  expect(filesOf(`${root}/.trama/requests`)).toEqual({ ".gitignore": "*\n" });
});

test("a copy that has gone missing is not taken for no change", async () => {
  const { root, trama, propose, refused } = openShop();
  const id = await propose({ [ORDER]: REWORD });
  writeFiles(root, { [`.trama/proposals/${id}-a-change/model/${ORDER}`]: null });
  await refused("missing-copy", () => trama.proposalApprove({ id }));
});

test("two blank States are not taken for one that was renamed", async () => {
  const { apply } = openShop();
  await apply({ [ORDER]: ["## Events", "### Archived (final)\n\n## Events"] });
  expect((await apply({ [ORDER]: ["Archived", "Fraud"] })).tasks).toMatchObject([
    { title: "Remove code of order/Archived" },
  ]);
});

test("a Task inside a Proposal is corrected in its place", async () => {
  const { trama, draft } = openShop();
  const proposal = await draft({ [ORDER]: RETURNS });
  const { id } = await trama.taskNew({ title: "First", refs: ["cart"], proposal, body: "Stays." });
  await trama.taskNew({ title: "Second", refs: ["order"], proposal });
  await trama.taskEdit({ id, title: "Renamed", refs: ["order/Returned"] });
  expect((await trama.proposalShow({ id: proposal })).tasks).toMatchObject([
    { title: "Renamed", refs: ["order/Returned"], body: "Stays." },
    { title: "Second" },
  ]);
});

test("a resolution takes over a Drift's own Proposal, and names a Drift that was resolved meanwhile", async () => {
  const { trama, draft, propose, read } = openShop();
  const kept = await trama.driftNew({ ...DRIFT, proposal: await propose({ [ORDER]: REWORD }) });
  const other = await trama.driftNew({ ...DRIFT, title: "Other" });
  const id = await draft({}, { resolution: true });
  expect(await trama.proposalResolveDrift({ id, drift: kept.id, decision: "proposal" })).toMatchObject({
    copied: [ORDER],
    toRepeat: [],
  });
  await trama.proposalResolveDrift({ id, drift: other.id, decision: "fix-code" });
  await trama.proposalSubmit({ id });
  await trama.driftResolve({ id: other.id, dismiss: true });
  expect(await trama.proposalApprove({ id })).toMatchObject({
    tasks: [],
    skipped: [{ id: other.id }],
    needsScan: false,
  });
  expect(read(MODEL_ORDER)).toContain("A purchase");
});

test.for([
  [400, true],
  [501, false],
] as const)("a change that reaches %i Machines is verified in passing: %s", async ([count, complete]) => {
  const { root, trama, draft } = openShop();
  const listener = "# Listener\n## States\n### On (initial)\n- `cart.ABANDONED` → On\n";
  writeFiles(
    root,
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [`.trama/model/checkout/listener-${at}.md`, listener]),
    ),
  );
  const id = await draft({ "checkout/cart.md": ["so far", "until now"] });
  expect((await trama.proposalShow({ id })).findings.complete).toBe(complete);
});
