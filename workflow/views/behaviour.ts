import type { Compilation } from "../../compiler/compile.ts";
import { newDiagnostics, type Diagnostic } from "../../compiler/diagnostic.ts";
import type { ModelDiff } from "../../compiler/diff/diff-models.ts";
import { carry } from "../../compiler/references.ts";
import { shortPath } from "../../compiler/role.ts";

/** The warnings of an older Model, under the names that their elements have since been given. */
export const carriedWarnings = (before: Compilation, { renames }: ModelDiff): Diagnostic[] =>
  before
    .warnings()
    .map((warning) => ({ ...warning, subject: warning.subject && carry(warning.subject, renames) }));

const warningView = ({ code, subject, message }: Diagnostic) => ({
  kind: code,
  subject: subject ?? null,
  message,
});

export const changeViews = ({ changes }: Pick<ModelDiff, "changes">) =>
  changes.map(({ path, ...change }) => ({ ...change, file: shortPath(path) }));

/** Nothing while the newer Model has errors, which hide warnings. */
export function warningChanges(before: Compilation, after: Compilation, diff: ModelDiff) {
  if (after.errors.length > 0) return { gained: [], lost: [] };
  const [old, now] = [carriedWarnings(before, diff), after.warnings()];
  return {
    gained: newDiagnostics(old, now).map(warningView),
    lost: newDiagnostics(now, old).map(warningView),
  };
}
