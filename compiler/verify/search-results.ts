import type { DeclaredEvent } from "../model.ts";
import type { LinkedRule } from "../never-rules.ts";
import type { Member } from "./network.ts";
import type { Search, Witness } from "./search.ts";

/** What a search found, before it has a trace. `key` identifies it across searches. */
export type SearchResult = { readonly key: string; readonly witness: Witness } & (
  | { readonly kind: "never"; readonly rule: LinkedRule }
  | { readonly kind: "stuck"; readonly member: Member; readonly leaf: number }
  | { readonly kind: "lost"; readonly event: DeclaredEvent }
  | { readonly kind: "livelock"; readonly event: DeclaredEvent; readonly overflows: boolean }
);

export const getRuleKey = ({ path, rule }: LinkedRule): string => `never ${path}:${rule.range.line}`;

/**
 * The results of a search that is over. Whether a Machine waits for ever depends on every step that may
 * follow, so `fullSearch`, a search of the same Machines with all their moves, decides that.
 */
export function listSearchResults(search: Search, fullSearch: Search | undefined): SearchResult[] {
  const { slots, events } = search.tables;
  const results: SearchResult[] = [];
  for (const [{ rule }, witness] of search.violated)
    results.push({ kind: "never", key: getRuleKey(rule), rule, witness });
  for (const { machine, leaf, witness } of fullSearch?.findStuck(search.configurations) ?? []) {
    const { member } = slots[machine]!;
    if (!member.source.document().states[leaf]!.final)
      results.push({ kind: "stuck", key: `stuck ${member.index} ${leaf}`, member, leaf, witness });
  }
  for (const [index, witness] of search.lostEvents)
    results.push({ kind: "lost", key: `lost ${events[index]!.ref}`, event: events[index]!, witness });
  for (const [index, witness] of search.loops) {
    const event = events[index]!;
    results.push({
      kind: "livelock",
      key: `livelock ${event.ref}`,
      event,
      overflows: witness.overflows,
      witness,
    });
  }
  return results;
}
