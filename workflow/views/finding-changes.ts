import type { Compilation } from "../../compiler/compile.ts";
import { newDiagnostics, type Diagnostic } from "../../compiler/diagnostic.ts";
import type { ModelDiff } from "../../compiler/diff/diff-models.ts";
import type { Model } from "../../compiler/model.ts";
import { isPossible } from "../../compiler/reports/trace-lines.ts";
import { findingsOf, renameSubjects, selectNewFindings } from "../../compiler/verify/findings.ts";
import type { VerifyOptions } from "../../compiler/verify/verify-model.ts";

/** Showing a change has to stay quick. `trama verify` goes further. */
const MAX_STATES = 5000;
/** More Machines than this hardly ever have so few configurations, and setting their search up is slow too. */
const MOST_MACHINES = 500;

/** The Machines that a change may matter to: those that it touches or rules name, and all that bound Events join to them. */
function affectedBy(models: readonly Model[], { changes }: ModelDiff): Set<string> {
  const paths = new Set(changes.map(({ path }) => path));
  const affected = new Set(
    changes.flatMap(({ ref, from }) => [ref, from ?? ref].map((each) => each.split(/[/.]/)[0]!)),
  );
  const neighbours = new Map<string, string[]>();
  const join = (a: string, b: string): unknown =>
    (neighbours.get(a) ?? neighbours.set(a, []).get(a)!).push(b);
  for (const { wiring, sources } of models) {
    for (const { path, outline } of sources)
      if (paths.has(path))
        for (const { states } of outline.rules) affected.add(states[0]!.text.split("/")[0]!.trim());
    for (const { source, uses } of wiring) {
      for (const event of uses) {
        if (event?.owner.role.kind !== "machine") continue;
        join(source.role.id, event.owner.role.id);
        join(event.owner.role.id, source.role.id);
      }
    }
  }
  for (const id of affected) for (const other of neighbours.get(id) ?? []) affected.add(other);
  return affected;
}

const findingView = ({ code, subject, message, hint, trace = [] }: Diagnostic) => ({
  kind: code,
  subject: subject ?? null,
  message,
  hint,
  possible: isPossible(trace),
  trace,
});

/** A silenced violation is included: silencing it does not repair the rule, and the approver has to see a new one. */
function searchModel(model: Model, options: VerifyOptions) {
  const { findings, silencedViolations, unfinished } = findingsOf(model, options);
  const silenced = silencedViolations.map((violation) => ({
    ...violation,
    message: `${violation.message} A \`trama-ignore\` comment silences this.`,
  }));
  return { findings: [...findings, ...silenced], isComplete: unfinished.length === 0 };
}

/** What `verify` finds after a change and not before, and the reverse. Each side counts only if the other's search was complete. */
export function findingChanges(before: Compilation, after: Compilation, diff: ModelDiff) {
  const touchesModel = diff.changes.some(({ path }) => path.startsWith("model/"));
  if (after.errors.length > 0 || !touchesModel) return { gained: [], lost: [], complete: true };
  const options = { maxStates: MAX_STATES, about: affectedBy([before.model, after.model], diff) };
  if (options.about.size > MOST_MACHINES) return { gained: [], lost: [], complete: false };
  const current = searchModel(after.model, options);
  const previous =
    before.errors.length === 0 ? searchModel(before.model, options) : { findings: [], isComplete: true };
  const previousFindings = renameSubjects(previous.findings, diff.renames);
  return {
    gained: previous.isComplete ? selectNewFindings(previousFindings, current.findings).map(findingView) : [],
    lost: current.isComplete ? newDiagnostics(current.findings, previousFindings).map(findingView) : [],
    complete: previous.isComplete && current.isComplete,
  };
}
