import { isForVerify, silence } from "../compile.ts";
import { byPlace, newDiagnostics, type Diagnostic } from "../diagnostic.ts";
import { isRuleRef } from "../ignores.ts";
import type { Model } from "../model.ts";
import { carry, type Renames } from "../references.ts";
import { isPossible } from "../reports/trace-lines.ts";
import { runRules } from "../rule.ts";
import { incompleteSearch } from "../rules/incomplete-search.ts";
import { systemRules } from "../rules/index.ts";
import { unusedIgnore } from "../rules/unused-ignore.ts";
import { verifyModel, type VerifyOptions } from "./verify-model.ts";

export const DEFAULT_MAX_STATES = 10_000_000;

const isError = ({ severity }: Diagnostic): boolean => severity === "error";
const isCertain = ({ trace = [] }: Diagnostic): boolean => !isPossible(trace);
const isSilenceable = (finding: Diagnostic): boolean => !isError(finding) || !isCertain(finding);

/** What `trama verify` reports of a valid Model, errors first. */
export function findingsOf(model: Model, options: VerifyOptions) {
  const verification = verifyModel(model, options);
  const { configurations, unfinished } = verification;
  const allFindings: Diagnostic[] = [];
  runRules(systemRules, verification, "", allFindings);
  const { kept, unused } = silence(model, allFindings.filter(isSilenceable));
  const reported = new Set([...allFindings.filter((finding) => !isSilenceable(finding)), ...kept]);
  const silenced = allFindings.filter((finding) => !reported.has(finding));
  const findings = [...reported];
  const kinds = systemRules.map(({ code }) => code);
  if (unfinished.length === 0 && !options.about)
    runRules(
      [unusedIgnore],
      { unused: unused.filter(([, { kind }]) => isForVerify(kind)), kinds },
      "",
      findings,
    );
  const searchErrors: Diagnostic[] = [];
  runRules([incompleteSearch], verification, "", searchErrors);
  return {
    findings: findings.sort(
      (first, second) => Number(isError(second)) - Number(isError(first)) || byPlace(first, second),
    ),
    silenced: silenced.length,
    /** The possible violations that a comment silences. Their rules are not proved. */
    silencedViolations: silenced.filter(isError).sort(byPlace),
    /** One `incomplete-search` error if `unfinished` is not empty. */
    searchErrors,
    configurations,
    unfinished,
  };
}

/** `findings` of an earlier Model, with `renames` applied to their subjects. */
export const renameSubjects = (findings: readonly Diagnostic[], renames: Renames): Diagnostic[] =>
  findings.map((finding) => ({
    ...finding,
    subject: finding.subject?.replace(
      isRuleRef(finding.subject) ? /(?<=(?:^never| and) `)[^`]+/g : /.+/,
      (ref) => carry(ref, renames),
    ),
  }));

/** The findings in `after` that `before` does not have, or has only as possible ones where they are now certain. */
export function selectNewFindings(before: readonly Diagnostic[], after: readonly Diagnostic[]): Diagnostic[] {
  const newFindings = new Set([
    ...newDiagnostics(before, after),
    ...newDiagnostics(before.filter(isCertain), after.filter(isCertain)),
  ]);
  return after.filter((finding) => newFindings.has(finding));
}
