import { Part } from "./part.js";

export class Cart extends Part {
  items = 0;

  constructor() {
    super("Empty");
  }

  on(event) {
    const isOpen = this.state === "Empty" || this.state === "Filled";
    if (isOpen && event === "customer.ADD_ITEM") this.items++;
    else if (isOpen && event === "customer.REMOVE_ITEM") this.items = Math.max(0, this.items - 1);
    else if (event === "customer.CHECK_OUT") return this.move(["Filled"], "Checked out", "CHECKED_OUT");
    else if (event === "clock.CART_EXPIRED") return this.move(["Filled"], "Abandoned", "ABANDONED");
    return this.move(["Empty", "Filled"], this.items > 0 ? "Filled" : "Empty");
  }
}
