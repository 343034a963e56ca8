import type { Page } from "../document.ts";
import { carry, referenceKey, type Renames } from "../references.ts";
import { code } from "../wording.ts";
import { normalizeProse } from "./normalize-prose.ts";

/** The `never` rules of a System or a Feature, separated from the rest of its text. */
export interface RuleFacts {
  /** Each rule's State references, by a key that is equal for equal rules. */
  readonly statesByRule: ReadonlyMap<string, readonly string[]>;
  readonly otherText: string;
}

const RULE_ITEM = /^[-*][ \t]+never\s*`.*(?:\n[ \t]+\S.*)*/gim;

const createStatesKey = (refs: readonly string[]): string => refs.map(referenceKey).sort().join("\n");

/** `text` is the title and the description of `page`, with `renames` already applied. */
export function extractRuleFacts(page: Page, text: string, renames: Renames): RuleFacts {
  const rules = page.rules.map(({ states, prose }) => {
    const refs = states.map((state) => carry(state.text, renames));
    return { refs, statesKey: createStatesKey(refs), prose: renameReferences(prose, renames) };
  });
  const statesKeys = new Set(rules.map(({ statesKey }) => statesKey));
  const isRule = (item: string): boolean => {
    const head = item.split(/(?<=`)\s*:/, 1)[0]!;
    return statesKeys.has(createStatesKey([...head.matchAll(/`([^`]+)`/g)].map(([, ref]) => ref!)));
  };
  return {
    statesByRule: new Map(
      rules.map(({ refs, statesKey, prose }) => [statesKey + normalizeProse(prose), refs]),
    ),
    otherText: text.replace(RULE_ITEM, (item) => (isRule(item) ? "" : item)),
  };
}

/** Applies `renames` to the code spans in `text` that name a State or a Transition. */
export const renameReferences = (text: string, renames: Renames): string =>
  text.replace(/`([^`]+)`/g, (span, ref: string) => (ref.includes("/") ? code(carry(ref, renames)) : span));

/** Returns the rules of `facts` that `other` lacks, each as its State references. */
export const subtractRules = (
  facts: RuleFacts | undefined,
  other: RuleFacts | undefined,
): (readonly string[])[] =>
  [...(facts?.statesByRule ?? [])].flatMap(([key, refs]) => (other?.statesByRule.has(key) ? [] : [refs]));
