import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fold } from "../../diagram-sprotty/fold.ts";
import { trama as run } from "../support/projects.ts";
import { openShop, ORDER } from "../support/shop.ts";

test("a Proposal's rename shows the old name, is found by search, and marks a folded parent", async () => {
  const { trama, agent } = openShop();
  const { proposal } = await agent("a").rename({ ref: "order/Awaiting pickup", name: "Boxed" });
  const diagram = await trama.diagram({ ref: "order", proposal });
  const changed = ({ nodes }) =>
    nodes.flatMap(({ label, detail, change }) => (change ? [[label, detail]] : []));
  expect(changed(diagram)).toEqual([["Boxed", "was Awaiting pickup"]]);
  const paid = diagram.nodes.find(({ label }) => label === "Paid").id;
  expect(changed(fold(diagram, new Set([paid])))).toEqual([["Paid", ""]]);
  expect((await trama.search({ query: "boxed", proposal })).hits[0].ref).toBe("order/Boxed");
  expect((await trama.search({ query: "cart" })).hits[0].ref).toBe("cart");
});

test("the file shows each Transition of an arrow, and is the same from the cache", () => {
  const { root, change } = openShop();
  const exit = "- `delivery.COMPLETED` → Delivered";
  change(`.trama/model/${ORDER}`, [
    exit,
    `${exit}: ${"if signed ".repeat(100)}\n${exit}: if left at the door`,
  ]);
  expect(run(root, ["diagram", "order", "--out", "new/order.svg"]).status).toBe(0);
  const svg = readFileSync(join(root, "new/order.svg"), "utf8");
  expect(svg).toContain(">or if left at the door</text>");
  expect(run(root, ["diagram", "order"]).stdout.trim()).toBe(svg.trim());
});
