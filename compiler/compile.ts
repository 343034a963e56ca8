import { checkFile, documentOf } from "./check-file.ts";
import { byPlace, type Diagnostic } from "./diagnostic.ts";
import type { Content, Document } from "./document.ts";
import { applyIgnores, type Ignore } from "./ignores.ts";
import { link } from "./link.ts";
import type { Model, Source } from "./model.ts";
import { roleOf } from "./role.ts";
import { runRules } from "./rule.ts";
import { listConfirmedDiagnostics } from "./rules/confirm-diagnostics.ts";
import { allRules, flowRules, linkRules, remarkRules, requirementRules, systemRules } from "./rules/index.ts";
import { unreceivedEvent } from "./rules/unreceived-event.ts";
import { unusedIgnore } from "./rules/unused-ignore.ts";

export interface Compilation {
  readonly model: Model;
  readonly errors: readonly Diagnostic[];
  /** The warnings about how the text was read. They often explain an error, so `validate` shows them. */
  readingWarnings(): readonly Diagnostic[];
  /** Every warning that no `trama-ignore` silences. */
  warnings(): readonly Diagnostic[];
}

const warningKinds = allRules.filter(({ severity }) => severity === "warning").map(({ code }) => code);

/** Only a search of the whole System can tell whether a comment that silences this kind is needed. */
export const isForVerify = (kind: string): boolean => systemRules.some(({ code }) => code === kind);

export const isAboutReading = ({ code, severity }: Pick<Diagnostic, "code" | "severity">): boolean =>
  severity === "warning" && [...remarkRules, ...requirementRules].some((rule) => rule.code === code);

export function sourceOf(path: string, content: Content): Source {
  let document: Document | undefined;
  const file = { path, role: roleOf(path), content };
  return { path, role: file.role, outline: checkFile(file), document: () => (document ??= documentOf(file)) };
}

/** The sources with some files replaced, added or, where the content is `null`, removed. */
export function overlay(sources: readonly Source[], changes: ReadonlyMap<string, Content | null>): Source[] {
  const changed = [...changes].flatMap(([path, content]) =>
    content === null ? [] : [sourceOf(path, content)],
  );
  return [...sources.filter(({ path }) => !changes.has(path)), ...changed];
}

/** Always gives a Model, however wrong the files are. */
export function compile(sources: readonly Source[]): Compilation {
  const model = link(sources);
  const found = listConfirmedDiagnostics(model);
  runRules(linkRules, model, "", found);
  const errors = found.filter(({ severity }) => severity === "error").sort(byPlace);
  const fileWarnings = found.filter(({ severity }) => severity === "warning");

  let warnings: Diagnostic[] | undefined;
  const analyze = (): Diagnostic[] => {
    // An error can hide the Transition that receives an Event, or the warning that a comment silences.
    const isWhole = !errors.some(({ path }) => path.startsWith("model"));
    const all = [...fileWarnings];
    runRules(isWhole ? flowRules : flowRules.filter((rule) => rule !== unreceivedEvent), model, "", all);
    const { kept, unused } = silence(model, all);
    if (isWhole)
      runRules(
        [unusedIgnore],
        { unused: unused.filter(([, { kind }]) => !isForVerify(kind)), kinds: warningKinds },
        "",
        kept,
      );
    return kept.sort(byPlace);
  };
  return {
    model,
    errors,
    readingWarnings: () => silence(model, fileWarnings.filter(isAboutReading)).kept,
    warnings: () => (warnings ??= analyze()),
  };
}

export function silence(
  model: Model,
  warnings: readonly Diagnostic[],
): { kept: Diagnostic[]; unused: [string, Ignore][] } {
  const byPath = Map.groupBy(warnings.toSorted(byPlace), ({ path }) => path);
  const unused: [string, Ignore][] = [];
  for (const { path, outline } of model.sources) {
    if (outline.ignores.length === 0) continue;
    const { kept, used } = applyIgnores(byPath.get(path) ?? [], outline.ignores);
    byPath.set(path, kept);
    for (const ignore of outline.ignores) if (!used.has(ignore)) unused.push([path, ignore]);
  }
  return { kept: [...byPath.values()].flat(), unused };
}
