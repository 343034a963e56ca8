import { Part } from "./part.js";

export class Payment extends Part {
  constructor() {
    super("Not due");
  }

  on(event) {
    switch (event) {
      case "order.PLACED":
        return this.move(["Not due"], "Charging");
      case "gateway.CHARGE_ACCEPTED":
        return this.move(["Charging"], "Captured", "CAPTURED");
      case "gateway.CHARGE_DECLINED":
        return this.move(["Charging"], "Declined");
      case "customer.RETRY_PAYMENT":
        return this.move(["Declined"], "Charging");
      case "clock.PAYMENT_TIMED_OUT":
        return this.move(["Charging", "Declined"], "Failed", "FAILED");
      case "order.REFUND_REQUESTED":
        return this.move(["Captured"], "Refunding");
      case "gateway.REFUND_SENT":
        return this.move(["Refunding"], "Refunded", "REFUNDED");
    }
  }
}
