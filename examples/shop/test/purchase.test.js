import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Purchase } from "../src/purchase.js";

const LOG = "trace.jsonl";
writeFileSync(LOG, "");
const log = (line) => appendFileSync(LOG, `${JSON.stringify(line)}\n`);

const PLACED = ["customer.ADD_ITEM", "customer.CHECK_OUT"];
const PAID = [...PLACED, "gateway.CHARGE_ACCEPTED"];
const PACKED = [...PAID, "warehouse.PARCEL_PACKED"];
const SHIPPED = [...PACKED, "carrier.PICKED_UP"];
const HELD = [...SHIPPED, "carrier.NOBODY_HOME"];
const DECLINED = [...PLACED, "gateway.CHARGE_DECLINED"];
const [ADD, REMOVE, REFUND] = ["customer.ADD_ITEM", "customer.REMOVE_ITEM", "gateway.REFUND_SENT"];

// Each story, and how its order and its payment end.
const STORIES = {
  "a parcel is handed over": [[...SHIPPED, "carrier.HANDED_OVER"], "Delivered", "Captured"],
  "a parcel is collected": [[...HELD, "customer.COLLECT"], "Delivered", "Captured"],
  "a parcel is never collected": [[...HELD, "clock.HOLD_EXPIRED", REFUND], "Cancelled", "Refunded"],
  "a customer gives up on a lost parcel": [
    [...SHIPPED, "customer.CANCEL", "carrier.PARCEL_LOST", REFUND],
    "Cancelled",
    "Refunded",
  ],
  "a packed order is cancelled": [[...PACKED, "customer.CANCEL", REFUND], "Cancelled", "Refunded"],
  "the tea is out of stock": [[...PAID, "warehouse.OUT_OF_STOCK", REFUND], "Cancelled", "Refunded"],
  "a second card works": [
    [...DECLINED, "customer.RETRY_PAYMENT", "gateway.CHARGE_ACCEPTED"],
    "Packing",
    "Captured",
  ],
  "nobody pays": [[...DECLINED, "clock.PAYMENT_TIMED_OUT"], "Cancelled", "Failed"],
  "a cart is forgotten": [[ADD, ADD, REMOVE, REMOVE, ADD, "clock.CART_EXPIRED"], "Cancelled", "Not due"],
};

for (const [story, [events, ...expected]] of Object.entries(STORIES)) {
  test(story, () => {
    const { order, payment } = new Purchase(story, log).send(...events).parts;
    assert.deepEqual([order.state, payment.state], expected);
  });
}
