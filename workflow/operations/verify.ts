import * as z from "zod/mini";
import type { Compilation } from "../../compiler/compile.ts";
import type { Diagnostic } from "../../compiler/diagnostic.ts";
import { diffModels } from "../../compiler/diff/diff-models.ts";
import { carry } from "../../compiler/references.ts";
import { isPossible } from "../../compiler/reports/trace-lines.ts";
import {
  DEFAULT_MAX_STATES,
  findingsOf,
  renameSubjects,
  selectNewFindings,
} from "../../compiler/verify/findings.ts";
import type { VerifyOptions } from "../../compiler/verify/verify-model.ts";
import { findOfKind } from "../find-element.ts";
import { optionalText, positive } from "../input-fields.ts";
import { defineOperation, succeed } from "../operation.ts";
import { Preview } from "../proposals/preview.ts";
import { readRevision } from "../read-revision.ts";
import { subjectOf } from "../subject-of.ts";

/** Configurations are numbered in 32 bits, and their table is twice as large. */
const MOST_STATES = 200_000_000;

/** A rule, Transition or clause that is read as prose changes what is proved, so `verify` reports it. */
const MISREAD_CODES = ["ignored-rule", "ignored-transition", "ignored-clause"];

const listMisreadWarnings = (compilation: Compilation): Diagnostic[] =>
  compilation.readingWarnings().filter(({ code }) => MISREAD_CODES.includes(code));

/** The findings of `baseline`, under the names in `current`. An invalid baseline has none, so all count as new. */
function listBaselineFindings(
  baseline: Compilation,
  current: Compilation,
  options: VerifyOptions,
): Diagnostic[] {
  if (baseline.errors.length > 0) return [];
  const { renames } = diffModels(baseline.model, current.model);
  const about =
    options.about &&
    new Set([...baseline.model.machines.keys()].filter((id) => options.about!.has(carry(id, renames))));
  const { findings } = findingsOf(baseline.model, { ...options, about });
  return renameSubjects([...findings, ...listMisreadWarnings(baseline)], renames);
}

export const verify = defineOperation({
  input: () =>
    z.strictObject({
      machine: optionalText(),
      proposal: optionalText(),
      since: optionalText(),
      maxStates: z._default(positive().check(z.maximum(MOST_STATES)), DEFAULT_MAX_STATES),
    }),
  run({ project }, { machine, proposal, since, maxStates }) {
    const subject = subjectOf(project, proposal);
    const { model, isValid, compilation } = subject;
    const about =
      machine === undefined || !isValid ? undefined : new Set([findOfKind(model, "machine", machine).ref]);
    const onProgress = (done: number): void =>
      project.onProgress?.("Searching configurations", done, maxStates);
    const options = { maxStates, about, onProgress };
    const baseline =
      since !== undefined
        ? readRevision(project, since).compilation
        : subject instanceof Preview
          ? subject.before
          : undefined;
    const found = isValid ? findingsOf(model, options) : undefined;
    const allFindings = [...(found?.findings ?? []), ...listMisreadWarnings(compilation)];
    const findings = subject.problemsOf(
      baseline && isValid && allFindings.length > 0
        ? selectNewFindings(listBaselineFindings(baseline, compilation, options), allFindings)
        : allFindings,
    );
    return succeed({
      valid: isValid,
      /** The Model's errors, or `incomplete-search`. */
      errors: subject.problemsOf([...compilation.errors, ...(found?.searchErrors ?? [])]),
      complete: found?.unfinished.length === 0,
      configurations: found?.configurations ?? 0,
      findings: findings.map(({ trace = [], ...finding }) => ({
        ...finding,
        possible: isPossible(trace),
        trace,
      })),
      /** The Machines of each group whose search was cut short. */
      unfinished: found?.unfinished ?? [],
      silenced: found?.silenced ?? 0,
      /** The rules whose possible violation is silenced. They are not proved. */
      silencedRules: found?.silencedViolations.map((violation) => violation.subject!) ?? [],
      /** Findings left out because the revision, or the Model under the Proposal, already had them. */
      known: allFindings.length - findings.length,
      checked: {
        machines: model.machines.size,
        boundEvents: [...model.events.values()].filter(({ isBound }) => isBound).length,
        rules: model.sources.reduce((sum, { outline }) => sum + outline.rules.length, 0),
      },
    });
  },
});
