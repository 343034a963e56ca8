import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { example, filesOf } from "./projects.ts";

export const ORDER = "fulfilment/order.md";

export const DRIFT = {
  title: "A shipped order can be cancelled",
  refs: ["order/Shipped"],
  happens: "It is accepted.",
  should: "It is refused.",
  where: "src/order.ts:4",
  options: [
    { title: "Check the State", text: "In cancel()." },
    { title: "Use the table", text: "For all handlers." },
  ],
};

/** A new text, a replacement in the old one, or null to delete the file. */
export type Edit = string | [from: string | RegExp, to: string] | null;

export function edited(text: string, edit: Edit) {
  if (typeof edit === "string") return edit;
  expect(text).toMatch(edit[0]);
  return text.replace(edit[0], edit[1]);
}

/** A copy of the example shop, driven through the SDK. */
export function openShop(root = example("shop")) {
  const trama = openProject(root);
  const read = (path: string) => readFileSync(join(root, path), "utf8");
  const change = (path: string, edit: Edit) => writeFileSync(join(root, path), edited(read(path), edit));

  async function draft(files: Record<string, Edit>, input = {}) {
    const { id } = await trama.proposalNew({ title: "A change", ...input });
    for (const [path, edit] of Object.entries(files)) {
      if (edit === null) await trama.proposalDelete({ id, path });
      else change((await trama.proposalEdit({ id, path })).path, edit);
    }
    return id;
  }
  const propose = async (files: Record<string, Edit>, input = {}) =>
    (await trama.proposalSubmit({ id: await draft(files, input) })).id;

  return {
    root,
    trama,
    read,
    change,
    draft,
    propose,
    apply: async (files: Record<string, Edit>) => trama.proposalApprove({ id: await propose(files) }),
    agent: (name: string) => openProject({ root, as: name }),
    addTask: async (...refs: string[]) =>
      (
        await trama.taskNew({
          title: refs.join(" ") || "Scaffold",
          refs,
          technical: refs.every((ref) => ref.startsWith("requirements/")),
        })
      ).id,
    /** Expects a refusal that changes no byte, and gives it. */
    async refused(code: string, call: () => Promise<unknown>) {
      const before = filesOf(root);
      const refusal = await call().then(
        () => "It was accepted.",
        (error) => error,
      );
      expect(refusal).toMatchObject({ code });
      expect(filesOf(root)).toEqual(before);
      return refusal;
    },
  };
}

/** Without this Transition, an order whose payment fails waits for ever. */
export const STRAND_ORDER: Edit = ["- `payment.FAILED` → Cancelled\n", ""];
