import { onTestFinished } from "vitest";
import { startClient } from "./language-client.ts";
import { example } from "./projects.ts";

export const ORDER_FILE = ".trama/model/fulfilment/order.md";

export async function openEditor(root = example("shop"), options = {}) {
  const client = await startClient(root, options);
  onTestFinished(client.stop);
  return { ...client, root };
}
