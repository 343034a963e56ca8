import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openEditor, ORDER_FILE } from "../support/editor.ts";
import { applyEdits } from "../support/language-client.ts";
import { copyOf, filesOf, tramaJson } from "../support/projects.ts";
import { openShop, ORDER } from "../support/shop.ts";

const SCREENS = ".trama/requirements/ui/screens.md";

test("hover says what an Event is, who receives it and which Requirements apply", async () => {
  const { at } = await openEditor();
  const { value } = (await at("hover", ORDER_FILE, "emits `REFUND‸_")).contents;
  expect(value).toMatch(
    /will not get the goods[^]*Bound: only `emits` clauses[^]*`payment\/Captured` → `Refunding`[^]*A refund covers the goods[^]*`requirements\/ui#General`/,
  );
  expect((await at("hover", ORDER_FILE, "#### Pack‸ing")).contents.value).toMatch(
    /initial, inside `Paid`[^]*\(from `Paid`\)[^]*Offer "Cancel order"/,
  );
  expect(await at("hover", ORDER_FILE, "One pur‸chase")).toBeNull();
});

test("a user's markup stays text in a hover", async () => {
  const { at, edit, textOf } = await openEditor();
  await edit(
    ORDER_FILE,
    textOf(ORDER_FILE).replace("The customer is", "![x](https://example.invalid/x) <img src=x> `<b>`"),
  );
  expect((await at("hover", ORDER_FILE, "### Dr‸aft")).contents.value).toContain(
    "!\u200b[x](https://example.invalid/x) \\<img src=x> `<b>`",
  );
});

test("definition and references cross files, cards included, with right columns after emoji", async () => {
  const { root, addTask } = openShop();
  await addTask("order/Paid/customer.CANCEL");
  const { at, edit, textOf, pathOf } = await openEditor(root);
  const placed = (uri, { start, end }) =>
    `${pathOf(uri).replace(/.*\/(\w{8}-)?/, "")} ${textOf(pathOf(uri)).split("\n")[start.line].slice(start.character, end.character)}`;
  const target = async (path, snippet) =>
    (await at("definition", path, snippet)).map(({ targetUri, targetRange }) =>
      placed(targetUri, targetRange),
    );
  const uses = async (snippet) =>
    (await at("references", ORDER_FILE, snippet, { context: { includeDeclaration: false } })).map(
      ({ uri, range }) => placed(uri, range),
    );

  await edit(ORDER_FILE, textOf(ORDER_FILE).replace("payment: emits", "payment: 😀 注文; emits"));
  expect(await target(ORDER_FILE, "😀 注文; emits `‸PLACED")).toEqual(["order.md PLACED"]);
  expect(await target(ORDER_FILE, "`cus‸tomer.CANCEL")).toEqual(["customer.md Customer"]);
  expect(await target(SCREENS, "## payment/Dec‸lined")).toEqual(["payment.md Declined"]);
  expect(await uses("### PLA‸CED")).toEqual(["order.md PLACED", "payment.md PLACED"]);
  expect(await uses("### Pa‸id")).toEqual([
    "order.md Paid",
    "screens.md Paid",
    "order-paid-customer-cancel.md Paid",
  ]);
  expect(await at("documentHighlight", ORDER_FILE, "### Refun‸ding")).toHaveLength(4);
});

test("outline, folding, workspace symbols and colours follow the structure", async () => {
  const { request, connection, capabilities, edit } = await openEditor();
  const path = ".trama/model/checkout/gift.md";
  await edit(
    path,
    "# Gift\n## States\n### A (initial)\n- `cart.ABANDONED` → B: so;\n  emits DONE\n\n#### B (initial)\nProse.\n\n## Events\n### DONE\n",
  );
  expect(await request("documentSymbol", path)).toMatchObject([
    {
      name: "A",
      range: { end: { line: 7 } },
      children: [{ name: "cart.ABANDONED", detail: "→ B" }, { name: "B" }],
    },
    { name: "DONE", detail: "bound" },
  ]);
  expect((await request("foldingRange", path)).map(({ startLine, endLine }) => [startLine, endLine])).toEqual(
    [
      [1, 7],
      [2, 7],
      [6, 7],
      [9, 10],
    ],
  );
  expect(
    (await connection.sendRequest("workspace/symbol", { query: "pickup" })).map(({ name }) => name),
  ).toEqual(expect.arrayContaining(["order/Awaiting pickup", "delivery/At pickup point"]));

  const { data } = await request("semanticTokens/full", path);
  const { tokenTypes } = capabilities.semanticTokensProvider.legend;
  const tokens = Array.from(
    { length: data.length / 5 },
    (_, index) => `${tokenTypes[data[index * 5 + 3]]}:${data[index * 5 + 2]}`,
  );
  expect(tokens.join(" ")).toBe(
    "enumMember:1 keyword:9 namespace:4 event:9 enumMember:1 keyword:5 event:4 enumMember:1 keyword:9 event:4",
  );
});

test.each([
  ["→ Delivered", "→ Delivred", "Change to Delivered", "unknown-state"],
  ["→ Delivered", "→ Lost", "Create the final State Lost", "unknown-state"],
  ["customer.CANCEL", "customer.GIVE_UP", "Declare GIVE_UP in customer", "unknown-event"],
  ["emits `READY`", "emits `READY` and `BOXED`", "Declare BOXED in order", "undeclared-emission"],
  ["customer.CANCEL", "support-desk.CANCEL", "Create the Actor support-desk", "unknown-owner"],
  ["Packing (initial)", "Packing", "Mark Packing as initial", "missing-initial"],
  ["Delivered (final)", "Delivered", "Mark Delivered as final", "dead-end"],
  ["Delivered (final)", "Delivered", "Ignore dead-end here, with a reason", "dead-end"],
  ["### Shipped\n", "### Shipped\n<!-- trama-ignore trap: x -->\n", "Delete the comment", "unused-ignore"],
])("%j → %j is fixed by %j", async (from, to, title, code) => {
  const { root, edit, textOf, request, save } = await openEditor();
  const { range } = (await edit(ORDER_FILE, textOf(ORDER_FILE).replace(from, to))).find(
    (diagnostic) => diagnostic.code === code,
  );
  save({ documentChanges: [{ textDocument: { uri: `file://${join(root, ORDER_FILE)}` }, edits: [] }] });
  const actions = await request("codeAction", ORDER_FILE, { range, context: { diagnostics: [] } });
  save(actions.find((action) => action.title === title).edit);
  const { errors, warnings } = tramaJson(root, "analyze");
  expect([errors, warnings.filter(({ kind }) => kind === code)]).toEqual([[], []]);
});

describe("rename", () => {
  test.each([
    ["### Pa‸id", "order/Paid", "Paid #1 😀"],
    ["emits `REFUND‸_", "order.REFUND_REQUESTED", "PAY_BACK"],
    ["`cus‸tomer.CANCEL", "customer", "buyer"],
    ["# Or‸der", "order", "purchase"],
  ])("at %j gives the files that the command gives", async (snippet, ref, name) => {
    const { root, addTask, change } = openShop();
    await addTask("order/Paid/customer.CANCEL", "order.REFUND_REQUESTED");
    change(".trama/model/checkout/cart.md", [/$/, "\nSee [Paid](../fulfilment/order.md#paid).\n"]);
    const twin = copyOf(root);
    const { at, save } = await openEditor(root);
    expect((await at("prepareRename", ORDER_FILE, snippet)).placeholder).toBe(ref.split(/[/.]/).at(-1));
    save(await at("rename", ORDER_FILE, snippet, { newName: name }));
    expect(tramaJson(twin, "rename", ref, name).exitCode).toBe(0);
    expect(filesOf(root)).toEqual(filesOf(twin));
    expect(tramaJson(root, "analyze", "--strict").exitCode).toBe(0);
  });

  test("starts anywhere on a heading's line, and not on other lines", async () => {
    const { at } = await openEditor();
    for (const [path, snippet, expectedName] of [
      [ORDER_FILE, "‸### Draft (initial)", "Draft"],
      [ORDER_FILE, "### Draft (initial)‸", "Draft"],
      [ORDER_FILE, "‸### PLACED", "PLACED"],
      [ORDER_FILE, "‸# Order", "order"],
      [SCREENS, "‸## payment/Declined", "payment"],
      [ORDER_FILE, "‸- `cart.ABANDONED`", undefined],
      [ORDER_FILE, "## Sta‸tes", undefined],
    ])
      expect((await at("prepareRename", path, snippet))?.placeholder, snippet).toBe(expectedName);
    expect(
      (await at("rename", ORDER_FILE, "‸### Shipped", { newName: "Sent" })).documentChanges[0].edits,
    ).toHaveLength(2);
  });

  test("that would collide is refused whole", async () => {
    const { at } = await openEditor();
    await expect(at("rename", ORDER_FILE, "### Pa‸id", { newName: "shipped" })).rejects.toThrow(
      "There already is `order/Shipped`",
    );
  });

  test("in a Proposal changes only the Proposal", async () => {
    const { root, trama, draft } = openShop();
    const { path } = await trama.proposalEdit({ id: await draft({}), path: ORDER });
    const { at, pathOf } = await openEditor(root);
    expect(
      (await at("rename", path, "### Ship‸ped", { newName: "Sent" })).documentChanges.map(
        ({ textDocument }) => pathOf(textDocument.uri),
      ),
    ).toEqual([path]);
    await expect(at("rename", path, "### Pa‸id", { newName: "Settled" })).rejects.toThrow(
      "not in this Proposal",
    );
  });
});

test("formatting gives the canonical text, or says why it will not", async () => {
  const { edit, request, textOf, messages } = await openEditor();
  const clean = textOf(ORDER_FILE).replaceAll("\n", "\r\n");
  const messy = clean.replaceAll(" → ", "->").replaceAll("\r\n\r\n", "\r\n").replace("(final)", "(FINAL)");
  await edit(ORDER_FILE, messy);
  expect(applyEdits(messy, await request("formatting", ORDER_FILE, { options: {} }))).toBe(clean);
  await edit(ORDER_FILE, messy.replace("- `cart.AB", "+ `cart.AB"));
  expect([await request("formatting", ORDER_FILE, { options: {} }), messages]).toEqual([
    [],
    [expect.stringContaining("ignored-transition")],
  ]);
});
