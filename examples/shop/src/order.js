import { Part } from "./part.js";

const CANCELLABLE = ["Packing", "Awaiting pickup"];

export class Order extends Part {
  constructor() {
    super("Draft");
  }

  on(event) {
    switch (event) {
      case "cart.CHECKED_OUT":
        return this.move(["Draft"], "Awaiting payment", "PLACED");
      case "cart.ABANDONED":
        return this.move(["Draft"], "Cancelled");
      case "payment.CAPTURED":
        return this.move(["Awaiting payment"], "Packing");
      case "payment.FAILED":
        return this.move(["Awaiting payment"], "Cancelled");
      case "warehouse.PARCEL_PACKED":
        return this.move(["Packing"], "Awaiting pickup", "READY");
      case "warehouse.OUT_OF_STOCK":
        return this.refund(["Packing"]);
      case "customer.CANCEL":
        return this.refund(CANCELLABLE);
      case "delivery.STARTED":
        return this.move(["Awaiting pickup"], "Shipped");
      case "delivery.COMPLETED":
        return this.move(["Shipped"], "Delivered");
      case "delivery.FAILED":
        return this.refund(["Shipped"]);
      case "payment.REFUNDED":
        return this.move(["Refunding"], "Cancelled");
    }
  }

  refund(from) {
    return this.move(from, "Refunding", "REFUND_REQUESTED");
  }
}
