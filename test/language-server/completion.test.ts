import { expect, test } from "vitest";
import { seededModel } from "../bench/seeded-model.ts";
import { openEditor } from "../support/editor.ts";
import { applyEdits } from "../support/language-client.ts";
import { projectWith } from "../support/projects.ts";

const GIFT = ".trama/model/checkout/gift.md";
const machine = (line: string) =>
  `# Gift\n\n## States\n\n### Not wrapped (initial)\n\n${line}\n\n### 🎁 包装済み (final)\n\n## Events\n\n### WRAPPED\n\n### SENT\n`;

async function completionsAt(path: string, marked: string, editor?, context = { triggerKind: 1 }) {
  const { edit, request } = editor ?? (await openEditor());
  const text = marked.replace("‸", "");
  const lines = marked.split("‸")[0].split("\n");
  await edit(path, text);
  const { items, isIncomplete } = await request("completion", path, {
    position: { line: lines.length - 1, character: lines.at(-1).length },
    context,
  });
  const lineAfter = (label: string) =>
    applyEdits(text, [items.find((item) => item.label === label).textEdit]).split("\n")[lines.length - 1];
  return { labels: items.map(({ label }) => label), items, isIncomplete, lineAfter };
}

test.each([
  ["- `‸", "customer", "- `customer.$0"],
  ["- `‸`", "customer", "- `customer.$0`"],
  ["- ‸", "WRAPPED", "- `WRAPPED` → "],
  ["- `customer.‸`", "customer.CANCEL", "- `customer.CANCEL` → "],
  ["* `canc‸", "customer.CANCEL", "* `customer.CANCEL` → "],
  ["- `customer.CA‸NC` -> Not wrapped", "customer.CANCEL", "- `customer.CANCEL` → Not wrapped"],
  ["- `SENT`‸", "Not wrapped", "- `SENT` → Not wrapped"],
  ["- `SENT` -‸", "Not wrapped", "- `SENT` → Not wrapped"],
  ["- `SENT` ->‸", "Not wrapped", "- `SENT` -> Not wrapped"],
  ["- `SENT` → not w‸: why", "Not wrapped", "- `SENT` → Not wrapped: why"],
  ["- `SENT` → 🎁 包‸", "🎁 包装済み", "- `SENT` → 🎁 包装済み"],
  ["- `SENT` → Not wrapped: 🎁; em‸", "emits", "- `SENT` → Not wrapped: 🎁; emits "],
  ["- `SENT` → Not wrapped: emits ‸", "WRAPPED", "- `SENT` → Not wrapped: emits `WRAPPED`"],
  ["- `SENT` → Not wrapped: so,\n  then emits `WRAPPED` or `S‸`", "SENT", "  then emits `WRAPPED` or `SENT`"],
  ["- `SENT` → ‸ if late, keep this", "Not wrapped", "- `SENT` → Not wrapped if late, keep this"],
  ["- `SENT` → N‸ot wrapped if late", "Not wrapped", "- `SENT` → Not wrapped if late"],
  ["- `SENT` → ‸🎁 包装済み: why", "Not wrapped", "- `SENT` → Not wrapped: why"],
  ["- ‸keep this", "SENT", "- `SENT` → keep this"],
  ["- `SENT` → Not wrapped: emits ‸when late", "SENT", "- `SENT` → Not wrapped: emits `SENT`when late"],
  ["- `SENT` → Not wrapped: emits gift.‸", "SENT", "- `SENT` → Not wrapped: emits `gift.SENT`"],
  ["- `SENT` → Not wrapped: emits `gift.S‸`", "SENT", "- `SENT` → Not wrapped: emits `gift.SENT`"],
  ["### Done (fi‸nal)", "(final)", "### Done (final)"],
  ["### Done (‸)", "(final)", "### Done (final)"],
  ["### Done‸ ", null, null],
  ["- `SENT` → Lost\n### ‸", "Lost", "### Lost"],
  ["‸", "Transition", "- `$0`"],
  ["<!-- trama-ignore dea‸: why -->", "dead-end", "<!-- trama-ignore dead-end: why -->"],
])("in a State, %j offers %s", async (line, label, result) => {
  const { lineAfter, labels } = await completionsAt(GIFT, machine(line));
  expect(label ? lineAfter(label) : labels).toEqual(result ?? []);
});

test.each([
  "Some prose. ‸",
  "- a `‸",
  "```\n- `‸\n```",
  "<!--\n- `‸\n-->",
  "- `SENT` → Not wrapped: for the ‸",
])("%j offers nothing", async (line) =>
  expect((await completionsAt(GIFT, machine(line))).labels).toEqual([]),
);

test("a bullet alone brings up no list while typing", async () =>
  expect((await completionsAt(GIFT, machine("- ‸"), undefined, { triggerKind: 2 })).labels).toEqual([]));

test("owners come first, and an owner's Events come with their descriptions", async () => {
  expect((await completionsAt(GIFT, machine("- `‸"))).labels.slice(0, 11)).toEqual(
    "carrier clock customer gateway warehouse cart payment delivery order WRAPPED SENT".split(" "),
  );
  expect((await completionsAt(GIFT, machine("- `warehouse.‸"))).items).toMatchObject([
    { label: "warehouse.PARCEL_PACKED", documentation: { value: "Everything in the order is in its box." } },
    { label: "warehouse.OUT_OF_STOCK" },
  ]);
});

test("an Actor is offered the Events that are used and not declared", async () => {
  const editor = await openEditor();
  await editor.type(GIFT, machine("- `clerk.WRAP` → Not wrapped"));
  expect(
    (await completionsAt(".trama/model/actors/clerk.md", "# Clerk\n## Events\n### ‸", editor)).labels,
  ).toEqual(["WRAP"]);
});

test.each([
  [GIFT, "Machine"],
  [".trama/model/actors/clerk.md", "Actor"],
  [".trama/model/gifts/feature.md", "Feature"],
  [".trama/requirements/ui/gifts.md", "Requirements"],
])("an empty %s is offered a whole %s that is valid", async (path, label) => {
  const editor = await openEditor();
  const { items } = await completionsAt(path, "‸", editor);
  expect(items).toMatchObject([{ label, insertTextFormat: 2 }]);
  const diagnostics = await editor.edit(
    path,
    items[0].textEdit.newText.replace(/\$\{\d:([^}]*)\}|\$0/g, "$1"),
  );
  expect(diagnostics.filter(({ severity }) => severity === 1)).toEqual([]);
});

test.each([
  [".trama/requirements/ui/x.md", "# X\n## ‸", "General", "## General"],
  [".trama/requirements/ui/x.md", "# X\n## order/aw‸", "order/Awaiting pickup", "## order/Awaiting pickup"],
  [
    ".trama/requirements/ui/x.md",
    "# X\n## order/paid/‸",
    "order/Paid/customer.CANCEL",
    "## order/Paid/customer.CANCEL",
  ],
  [
    ".trama/tasks/abcdefgh-x.md",
    "---\nrefs:\n  - cart\n  - order.‸\n---\n# X",
    "order.READY",
    "  - order.READY",
  ],
  [".trama/requirements/ui/x.md", "# X\n## ‸ <!-- keep -->", "General", "## General <!-- keep -->"],
  [
    ".trama/tasks/abcdefgh-x.md",
    "---\nrefs:\n  - order/‸ # keep\n---\n# X",
    "order/Paid",
    "  - order/Paid # keep",
  ],
  [
    ".trama/tasks/abcdefgh-x.md",
    "---\nrefs:\n  - order/‸Draft # keep\n---\n# X",
    "order/Paid",
    "  - order/Paid # keep",
  ],
  [".trama/tasks/abcdefgh-x.md", "---\nrefs: [cart, pay‸]\n---\n# X", "payment", "refs: [cart, payment]"],
  [
    ".trama/drifts/abcdefgh-x.md",
    "---\nrefs:\n- requirements/ui#‸\n---\n# X",
    "requirements/ui#cart",
    "- requirements/ui#cart",
  ],
])("in %s, %j offers %s", async (path, text, label, result) =>
  expect((await completionsAt(path, text)).lineAfter(label)).toBe(result),
);

test("a card's other lists, and its prose, are offered nothing", async () => {
  for (const text of ["---\nrefs: []\ntasks:\n  - ‸\n---\n# X", "---\ncolumn: todo\n---\nrefs:\n  - ‸"]) {
    expect((await completionsAt(".trama/tasks/abcdefgh-x.md", text)).labels).toEqual([]);
  }
});

test("in a large Model the list is cut, and narrows as one types", async () => {
  const editor = await openEditor(projectWith(seededModel({ machines: 300, prose: 0.1 }).files));
  const path = ".trama/model/feature-0/gift.md";
  expect(await completionsAt(path, machine("- `‸"), editor)).toMatchObject({
    isIncomplete: true,
    labels: { length: 100 },
  });
  expect((await completionsAt(path, machine("- `machine-299‸"), editor)).labels[0]).toBe("machine-299");
});
