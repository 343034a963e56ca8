import { Part } from "./part.js";

export class Delivery extends Part {
  constructor() {
    super("Not booked");
  }

  on(event) {
    switch (event) {
      case "order.READY":
        return this.move(["Not booked"], "Booked");
      case "order.REFUND_REQUESTED":
        return this.move(["Booked"], "Called off");
      case "carrier.PICKED_UP":
        return this.move(["Booked"], "On the road", "STARTED");
      case "carrier.NOBODY_HOME":
        return this.move(["On the road"], "At pickup point");
      case "carrier.HANDED_OVER":
        return this.move(["On the road"], "Delivered", "COMPLETED");
      case "customer.COLLECT":
        return this.move(["At pickup point"], "Delivered", "COMPLETED");
      case "carrier.PARCEL_LOST":
        return this.move(["On the road", "At pickup point"], "Undelivered", "FAILED");
      case "clock.HOLD_EXPIRED":
        return this.move(["At pickup point"], "Undelivered", "FAILED");
    }
  }
}
