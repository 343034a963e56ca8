import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { diffModels } from "../../compiler/diff/diff-models.ts";
import { mergeFile } from "../../compiler/merge/merge-file.ts";
import { compileFiles, LOAN } from "../support/compile-files.ts";
import { randomStates, SEEDED, textOf } from "../support/random-machines.ts";
import { edited, openShop, ORDER, type Edit } from "../support/shop.ts";

const SCREENS = "requirements/ui/screens.md";
const exit = (state: string, item: string): Edit => [new RegExp(`(# ${state}\n\n)`), `$1- ${item}\n`];

async function race(file: string, ours: Edit, theirs: Edit) {
  const shop = openShop();
  const path = `.trama/${file === SCREENS ? "" : "model/"}${file}`;
  const base = shop.read(path);
  const id = await shop.propose({ [file]: ours });
  await shop.apply({ [file]: theirs });
  return { ...shop, id, path, base };
}

test.each<[string, string, Edit, Edit]>([
  [
    "neighbouring Transitions",
    ORDER,
    ["CAPTURED` → Paid", "CAPTURED` → Paid: sends a receipt."],
    ["FAILED` → Cancelled", "FAILED` → Draft"],
  ],
  [
    "a State's prose and its Transition",
    ORDER,
    ["still choosing", "choosing"],
    ["ABANDONED` → Cancelled", "ABANDONED` → Draft"],
  ],
  [
    "new Transitions in one State",
    ORDER,
    exit("Shipped", "`customer.CANCEL` → Refunding"),
    exit("Shipped", "`clock.HOLD_EXPIRED` → Delivered"),
  ],
  [
    "new States at one place",
    ORDER,
    ["### Cancelled", "### Lost (final)\n\n### Cancelled"],
    ["### Cancelled", "### Stolen (final)\n\n### Cancelled"],
  ],
  [
    "a new sub-State, and a new State after its parent",
    ORDER,
    ["### Shipped\n", "#### Late\n\n### Shipped\n"],
    ["### Refunding\n", "### Held (final)\n\n### Refunding\n"],
  ],
  [
    "a State nested, and its Transition changed",
    ORDER,
    ["### Shipped\n", "#### Shipped\n"],
    ["COMPLETED` → Delivered", "COMPLETED` → Delivered: thanks."],
  ],
  ["a removal and a change", ORDER, [/.*OUT_OF_STOCK.*\n/, ""], ["has a number", "has a code"]],
  ["the same change", ORDER, [/^(?:One|A) purchase/m, "A purchase"], [/^(?:One|A) purchase/m, "A purchase"]],
  [
    "prose between Transitions, far from the other change",
    ORDER,
    ["- `payment.FAILED`", "\nIf the bank is down:\n\n- `payment.FAILED`"],
    ["has a number", "has a code"],
  ],
  ["a description and its front matter", SCREENS, ["cart, payment", "cart, bank"], ["# Screens", "# Pages"]],
  ["two sections of system.md", "system.md", [/$/, "\n## Goals\n\nSell.\n"], ["tea", "coffee"]],
  ["two Requirement sections", SCREENS, ["360", "320"], [/$/, "\n## delivery\n\n- Show a map.\n"]],
])("both land: %s", async (_, file, ours, theirs) => {
  const { trama, id, path, base, read } = await race(file, ours, theirs);
  expect(await trama.proposalRebase({ id })).toMatchObject({ status: "draft", rebased: [file] });
  await trama.proposalSubmit({ id });
  await trama.proposalApprove({ id });
  expect([edited(edited(base, theirs), ours), edited(edited(base, ours), theirs)]).toContain(read(path));
});

test.each<[string, Edit, Edit, string]>([
  [
    "one group changed twice",
    ["FAILED` → Cancelled", "FAILED` → Draft"],
    exit("Awaiting payment", "`payment.FAILED` → Paid: if waived."),
    "order/Awaiting payment/payment.FAILED",
  ],
  [
    "a change to what was removed",
    ["OUT_OF_STOCK` → Refunding", "OUT_OF_STOCK` → Cancelled"],
    [/.*OUT_OF_STOCK.*\n/, ""],
    "order/Packing/warehouse.OUT_OF_STOCK",
  ],
  [
    "a Transition in a State that was renamed",
    exit("Shipped", "`customer.CANCEL` → Refunding"),
    [/Shipped/g, "Sent"],
    "order/Shipped/customer.CANCEL",
  ],
])("a conflict is named and changes nothing: %s", async (_, ours, theirs, element) => {
  const { trama, id, refused } = await race(ORDER, ours, theirs);
  expect((await refused("conflict", () => trama.proposalRebase({ id }))).details.conflicts).toMatchObject([
    { file: ORDER, elements: [element] },
  ]);
  await trama.proposalEdit({ id, path: ORDER, reset: true });
  expect(await trama.proposalShow({ id })).toMatchObject({ stale: [], changes: [] });
});

test("indentation is a change like any other", async () => {
  const { trama, id, refused } = await race(
    SCREENS,
    ["two decimals", "3 decimals"],
    ["- A price", "  - A price"],
  );
  await refused("conflict", () => trama.proposalRebase({ id }));
});

test("an invalid result, or a base text that was not kept, changes nothing", async () => {
  const { root, trama, id, refused } = await race(ORDER, exit("Shipped", "`customer.CANCEL` → Draft"), [
    /Draft/g,
    "Begun",
  ]);
  await refused("invalid-model", () => trama.proposalRebase({ id }));
  rmSync(join(root, `.trama/proposals/${id}-a-change/base`), { recursive: true });
  expect((await refused("conflict", () => trama.proposalRebase({ id }))).message).toContain("was not kept");
});

test("changes to different elements of any Machine merge into exactly both", () =>
  fc.assert(
    fc.property(randomStates(), fc.iterator(fc.nat(5)), (states, dice) => {
      // Each Transition has its own Event, and is left alone, reworded or dropped by one side.
      const exits = states.flatMap((state) => state.exits);
      const fates = exits.map(() => dice.next().value);
      const version = (...sides: number[]) =>
        textOf(states, (each) => {
          const index = exits.indexOf(each);
          const fate = sides.includes(fates[index] % 2) ? Math.floor(fates[index] / 2) : 0;
          return ["`E#` → T", "`E#` → T: new\n  words", "DROP"][fate]
            .replace("#", index)
            .replace("T", each.target.name);
        })
          .replaceAll("- DROP\n", "")
          .replace("## Events\n", `${sides.map((side) => `### New ${side} (final)\n`).join("")}## Events\n`);
      const { text } = mergeFile(LOAN, version(), version(0), version(1));
      expect(
        diffModels(compileFiles({ [LOAN]: version(0, 1) }).model, compileFiles({ [LOAN]: text }).model)
          .changes,
      ).toEqual([]);
      expect(mergeFile(LOAN, version(), version(0), version())).toEqual({ text: version(0) });
    }),
    SEEDED,
  ));
