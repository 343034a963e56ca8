import type { NeverRule } from "./document.ts";
import type { Model } from "./model.ts";
import { resolve, type Element, type Unresolved } from "./resolve.ts";

export interface LinkedRule {
  readonly path: string;
  readonly rule: NeverRule;
  readonly elements: readonly (Element | Unresolved)[];
}

export const neverRules = (model: Model): LinkedRule[] =>
  model.sources.flatMap(({ path, outline }) =>
    outline.rules.map((rule) => ({
      path,
      rule,
      elements: rule.states.map(({ text }) => resolve(model, text)),
    })),
  );
