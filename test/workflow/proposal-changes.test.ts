import { describe, expect, test } from "vitest";
import { isSameProse } from "../../compiler/diff/normalize-prose.ts";
import { edgeCaption } from "../../diagram-sprotty/captions.ts";
import { openShop, ORDER } from "../support/shop.ts";

const CART = "checkout/cart.md";
const RULE = "- never `cart/Empty` and `payment/Captured`: nothing to pay for.\n";

describe("line wrapping", () => {
  test.for([
    ["one two three", "one\ntwo  three", true],
    ["pay within 14 days, `now` or (later)", "pay within\n14 days,\n`now` or\n(later)", true],
    ["it ends at 14. Then stop", "it ends at\n14. Then stop", true],
    ["- one two\n- three *and four*", "- one\n  two\n- three *and\n  four*", true],
    ["> one two", "> one\n> two", true],
    ["商品を返す", "商品を\n返す", true],
    ["one two", "onetwo", false],
    ["- one - two", "- one\n- two", false],
    ["- one\n- two", "- one\n  - two", false],
    ["```\na b\n```", "```\na\nb\n```", false],
    ["code:\n\n    a b", "code:\n\n    a\n    b", false],
    ["##### one two", "##### one\ntwo", false],
  ] as const)("%j and %j are the same prose: %s", ([before, after, expected]) => {
    expect(isSameProse(before, after)).toBe(expected);
  });

  test("is no change, and does not hide a rename", async () => {
    const { trama, draft, read } = openShop();
    const id = await draft({
      [ORDER]: read(`.trama/model/${ORDER}`).replaceAll("Draft", "Open").replace("is still", "is\nstill"),
      [CART]: ["has chosen", "has\nchosen"],
      "system.md": ["both the goods", "both\n  the goods"],
    });
    expect((await trama.proposalShow({ id })).changes).toMatchObject([
      { ref: "order/Open", change: "renamed" },
    ]);
  });
});

test("the scope of a never rule is its States", async () => {
  const { trama, draft, addTask } = openShop();
  await addTask("cart/Filled");
  const showProposal = async (files) => trama.proposalShow({ id: await draft(files) });
  const states = ["cart/Empty", "payment/Captured"].map((ref) => ({ ref, reason: "named by a rule" }));
  expect(await showProposal({ "checkout/feature.md": [/$/, `\n${RULE}`] })).toMatchObject({
    scope: states,
    openCards: [],
  });
  expect((await showProposal({ "system.md": [/$/, RULE] })).scope).toEqual(states);
  expect((await showProposal({ "checkout/feature.md": [/$/, `\nBy card.\n\n${RULE}`] })).scope).toEqual([
    { ref: "checkout", reason: "changed" },
    ...states,
  ]);
});

describe("a Transition's identity includes its target", () => {
  test("the removed arrow of a retargeted Transition has its own details, also from a renamed State", async () => {
    const { trama, draft, read } = openShop();
    const text = read(`.trama/model/${ORDER}`).replace(
      "`payment.FAILED` → Cancelled",
      "`payment.FAILED` → Refunding",
    );
    for (const state of ["Awaiting payment", "Unpaid"]) {
      const proposal = await draft({ [ORDER]: text.replaceAll("Awaiting payment", state) });
      const ref = `order/${state}/payment.FAILED`;
      expect(await trama.element({ ref, target: "Cancelled", proposal })).toMatchObject({
        place: null,
        about: { transitions: [{ target: "Cancelled" }] },
        changes: [{ change: "removed", before: "→ Cancelled" }],
      });
      expect(await trama.element({ ref, target: "Refunding", proposal })).toMatchObject({
        place: { line: 17 },
        about: { transitions: [{ target: "Refunding" }] },
        changes: [{ change: "added", after: "→ Refunding" }],
      });
    }
  });

  test("only the changed one of two Transitions on an Event is marked", async () => {
    const { trama, draft } = openShop();
    const proposal = await draft({ [CART]: ["the last item", "the only item"] });
    const ref = "cart/Filled/customer.REMOVE_ITEM";
    const { edges } = await trama.diagram({ ref: "cart", proposal });
    expect(edges.filter((edge) => edge.ref === ref).map(({ change }) => change)).toEqual([null, "changed"]);
    expect((await trama.element({ ref, target: "Filled", proposal })).changes).toEqual([]);
    expect((await trama.element({ ref, proposal })).about).toMatchObject({ transitions: { length: 2 } });
  });
});

test("arrows mark an Event that is renamed, added or dropped", async () => {
  const { trama, draft, read } = openShop();
  const proposal = await draft({
    "actors/customer.md": ["CHECK_OUT", "BUY"],
    [CART]: read(`.trama/model/${CART}`)
      .replace("CHECK_OUT", "BUY")
      .replace(/(.*REMOVE_ITEM.*\n)+/, "- `customer.CANCEL` → Empty\n"),
    [ORDER]: [/.*OUT_OF_STOCK.*\n/, ""],
  });
  async function getCaption(ref, edgeId) {
    const diagram = await trama.diagram({ ref, proposal });
    const edge = diagram.edges.find(({ id }) => id.includes(edgeId));
    return edgeCaption(edge, diagram).lines.map(({ text }) => text);
  }
  expect(await getCaption("cart", "customer.BUY")).toEqual([
    "customer.BUY",
    "was CHECK_OUT",
    "emits CHECKED_OUT",
    "~ changed",
  ]);
  expect(await getCaption(undefined, "warehouse → fulfilment")).toEqual([
    "− OUT_OF_STOCK",
    "PARCEL_PACKED",
    "~ changed",
  ]);
  expect(await getCaption("checkout", "customer → cart")).toEqual(
    expect.arrayContaining(["+ CANCEL", "− REMOVE_ITEM"]),
  );
});

test("a fragment's new description is a change with no scope", async () => {
  const { trama, draft } = openShop();
  const id = await draft({
    "requirements/rules/money.md": [/description: .*/, "description: Read it first."],
  });
  expect(await trama.proposalShow({ id })).toMatchObject({
    changes: [{ kind: "fragment", after: "Read it first." }],
    scope: [],
  });
});
