import { Cart } from "./cart.js";
import { Delivery } from "./delivery.js";
import { Order } from "./order.js";
import { Payment } from "./payment.js";

/** One customer's way through the shop. `log` gets a line for `trama trace` whenever a part hears an Event. */
export class Purchase {
  parts = { cart: new Cart(), delivery: new Delivery(), order: new Order(), payment: new Payment() };

  constructor(id, log = () => {}) {
    this.id = id;
    this.log = log;
  }

  /** A part's `on` returns the Event that it emits, if any. */
  send(...queue) {
    for (const event of queue) {
      const emitted = [event];
      for (const each of emitted) {
        for (const [machine, part] of Object.entries(this.parts)) {
          const next = part.on(each);
          this.log({ machine, instance: this.id, event: each, state: part.state });
          if (next) emitted.push(`${machine}.${next}`);
        }
      }
    }
    return this;
  }
}
