import { expect, test } from "vitest";
import { createLinkRewriter, diffAnchors } from "../../workflow/rename/rewrite-links.ts";
import { openShop } from "../support/shop.ts";

const ORDER_FILE = ".trama/model/fulfilment/order.md";
const CART_FILE = ".trama/model/checkout/cart.md";
const SCREENS_FILE = ".trama/requirements/ui/screens.md";

const rewriteLinks = createLinkRewriter([["model/checkout/cart.md", "model/checkout/basket.md"]], new Map());

test.each([
  "[a](../checkout/§.md)",
  '[`cart`](<./../checkout/§.md#filled> "cart.md")',
  "![a](/.trama/model/checkout/§.md?plain=1)",
  "[a]: ../../model/checkout/§.md\r\n[b]: cart.md\r\n",
  '<a href="../checkout/§.md">cart.md</a>',
  "```\n[a](../checkout/cart.md)\n```\n`[a](../checkout/cart.md)` <!-- [a](../checkout/cart.md) --> [a](../checkout/§.md)",
  "[a](https://example.invalid/.trama/model/checkout/cart.md) [b](../checkout/cart.md.png) [c](%E0%A4)",
])("rewrites only the link destinations marked § in %j", (template) => {
  expect(rewriteLinks(ORDER_FILE, template.replaceAll("§", "cart"))).toBe(template.replaceAll("§", "basket"));
});

test("renumbers the anchors of headings that had the same text", () => {
  expect([...diffAnchors("### Paid\n### PAID\n", "### Été (final)\n### PAID\n")]).toEqual([
    ["paid", "été-final"],
    ["paid-1", "paid"],
  ]);
});

test("rename updates links to a Machine, a Feature and a State in the Model, Requirements and Tasks", async () => {
  const { trama, change, read } = openShop();
  change(CART_FILE, [/$/, "\n[a](../fulfilment/order.md#draft-initial) [b](payment.md)\n"]);
  change(ORDER_FILE, [/$/, "\n[a](../checkout/cart.md) [b](#draft-initial)\n"]);
  change(SCREENS_FILE, [/$/, "\n![a](../../model/checkout/flow.png)\n"]);
  const body = "[a](../model/checkout/cart.md) [b](../model/fulfilment/order.md#draft-initial)";
  const task = await trama.taskNew({ title: "Links", refs: ["payment"], body });

  await trama.rename({ ref: "cart", name: "basket" });
  await trama.rename({ ref: "checkout", name: "sales" });
  await trama.rename({ ref: "order/Draft", name: "Not placed" });
  expect(read(".trama/model/sales/basket.md")).toContain(
    "[a](../fulfilment/order.md#not-placed-initial) [b](payment.md)",
  );
  expect(read(ORDER_FILE)).toContain("[a](../sales/basket.md) [b](#not-placed-initial)");
  expect(read(SCREENS_FILE)).toContain("![a](../../model/sales/flow.png)");
  expect(read(task.path)).toContain(
    "[a](../model/sales/basket.md) [b](../model/fulfilment/order.md#not-placed-initial)",
  );
});

test("an agent's rename updates links to the moved file when its Proposal is approved", async () => {
  const { trama, agent, change, read } = openShop();
  change(SCREENS_FILE, [/$/, "\n[a](../../model/checkout/cart.md)\n"]);
  const task = await trama.taskNew({
    title: "Links",
    refs: ["payment"],
    body: "[a](../model/checkout/cart.md)",
  });
  const { proposal: id } = await agent("designer").rename({ ref: "cart", name: "basket" });
  expect(read(SCREENS_FILE)).toContain("checkout/cart.md");

  await trama.proposalSubmit({ id });
  await trama.proposalApprove({ id });
  for (const path of [SCREENS_FILE, task.path]) expect(read(path)).toContain("checkout/basket.md");
});
