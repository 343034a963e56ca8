import type { Changes, NewCard } from "../changes.ts";
import { register, type FileChange } from "./register.ts";

/** A draft Proposal that Trama itself has written. */
export function addDraft(
  changes: Changes,
  title: string,
  body: string,
  files: readonly FileChange[],
  kind?: "resolution",
): NewCard {
  const created = changes.createdAfter(changes.context.project.deck("proposal").cards);
  const fields = { status: "draft", kind, base: {}, delete: [], created };
  const proposal = changes.create("proposal", title, fields, body);
  register(changes, { ...proposal, fields }, files);
  return proposal;
}
