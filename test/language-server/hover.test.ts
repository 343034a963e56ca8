import { expect, test } from "vitest";
import { openEditor } from "../support/editor.ts";

test("hover on a State says whether each exit is exact or conditional", async () => {
  const { at } = await openEditor();
  expect((await at("hover", ".trama/model/checkout/cart.md", "### Fil‸led")).contents.value).toContain(
    "- `customer.ADD_ITEM` → `Filled`, exact\n- `customer.REMOVE_ITEM` → `Filled`, conditional\n",
  );
});
