import { compile, sourceOf } from "../compiler/compile.ts";
import { nearestName } from "../compiler/nearest-name.ts";
import { toProblems } from "../compiler/reports/problem.ts";
import { isSourcePath } from "../compiler/role.ts";
import { EXAMPLE_PROJECT } from "../compiler/rule-examples.ts";
import type { RuleDescription } from "../compiler/rule.ts";
import { incompleteSearch } from "../compiler/rules/incomplete-search.ts";
import { allRules as modelRules, systemRules } from "../compiler/rules/index.ts";
import { findingsOf } from "../compiler/verify/findings.ts";
import { code, didYouMean } from "../compiler/wording.ts";
import { cardRules, checkCards } from "./cards/card-rules.ts";
import { cardsIn } from "./cards/cards-in.ts";
import { refuse } from "./refusal.ts";

// These need no project, so they are plain functions and no operations.

const allRules: readonly RuleDescription[] = [...modelRules, ...cardRules];

const ruleView = ({ code, severity, summary, explanation }: RuleDescription) => ({
  code,
  severity,
  summary,
  explanation,
});

/** The rule's example, and what Trama really says about it. */
function exampleOf(rule: RuleDescription) {
  const example = rule.example();
  const files = new Map(Object.entries({ ...EXAMPLE_PROJECT, ...example }));
  const compilation = compile(
    [...files].flatMap(([path, text]) => (text !== null && isSourcePath(path) ? sourceOf(path, text) : [])),
  );
  const cards = cardsIn(files, compilation.model);
  const isFromVerify = [...systemRules, incompleteSearch].some(({ code }) => code === rule.code);
  const search = isFromVerify ? findingsOf(compilation.model, { maxStates: 1000 }) : undefined;
  const verified = search ? [...search.findings, ...search.searchErrors] : [];
  const found = [...compilation.errors, ...compilation.warnings(), ...checkCards(cards), ...verified].filter(
    ({ code }) => code === rule.code,
  );
  return {
    files: Object.entries(example).map(([path, content]) => ({ path: `.trama/${path}`, content })),
    problems: toProblems(found, (path) => cards.textOf(`.trama/${path}`)),
  };
}

export function explain(wanted: string) {
  const rule = allRules.find(({ code }) => code === wanted);
  if (rule) return { ...ruleView(rule), example: exampleOf(rule) };
  const nearest = nearestName(
    wanted,
    allRules.map(({ code }) => code),
  );
  return refuse(
    "unknown-code",
    `There is no rule with the code ${code(wanted)}.`,
    didYouMean(nearest, "`trama explain` lists them all."),
  );
}

export const listRules = () => ({ rules: allRules.map(ruleView) });
