import type { Diagnostic } from "../../compiler/diagnostic.ts";
import { scopeOf, type ScopeEntry } from "../../compiler/diff/scope.ts";
import { OverlapIndex } from "../../compiler/overlap.ts";
import type { Problem } from "../../compiler/reports/problem.ts";
import { code, codeList } from "../../compiler/wording.ts";
import { FILE_START } from "../../language/range.ts";
import type { Task } from "../cards/card.ts";
import { resolveCardRef } from "../cards/card-refs.ts";
import { sectionOf } from "../cards/card-text.ts";
import { labelOf } from "../cards/find-card.ts";
import { readDriftBody } from "../drifts/drift-body.ts";
import { refuse } from "../refusal.ts";
import { faultInRefs } from "../tasks/new-task.ts";
import type { Preview } from "./preview.ts";
import { tasksIn } from "./touched-files.ts";

// Everything that can keep a Proposal from being applied is found here, so that `validate --proposal`,
// `submit` and `approve` cannot disagree.

type Obstacle = Pick<Diagnostic, "code" | "message" | "hint" | "subject"> & { readonly at: string };

export function obstaclesOf(preview: Preview): Problem[] {
  const { project, proposal, compilation } = preview;
  const tasks = tasksIn(project, proposal);
  const ofFiles = [...fileObstacles(preview)];
  const own: Obstacle[] = [
    ...ofFiles,
    ...tasks.broken.map(({ code, path, message }) => ({
      code,
      at: path,
      message,
      hint: "Correct the file by hand.",
    })),
    ...[proposal, ...tasks.cards].flatMap(({ path, ignoredFields = [] }) =>
      ignoredFields.map(({ message, hint }) => ({ code: "ignored-field", at: path, message, hint })),
    ),
    ...driftObstacles(preview),
  ];
  // References and scope mean little until the files are right.
  if (ofFiles.length === 0 && preview.isValid) {
    own.push(...tasks.cards.flatMap((task) => [...taskObstacles(preview, task)]));
    if (proposal.fields.status === "draft") own.push(...coverageObstacles(preview, tasks.cards));
  }
  const diagnostics = own.map(({ at, ...rest }): Diagnostic => ({
    ...rest,
    severity: "error",
    path: at.slice(".trama/".length),
    range: FILE_START,
  }));
  return [...project.problemsOf(diagnostics), ...preview.problemsOf(compilation.errors)];
}

/** Refuses with every obstacle, if there is any. */
export function refuseObstacles(preview: Preview, action: string): void {
  const errors = obstaclesOf(preview);
  const [first] = errors;
  if (!first) return;
  const isOwn = errors.length > preview.compilation.errors.length;
  const label = labelOf(preview.project, preview.proposal);
  const why = isOwn ? first.message : "With it applied, the Model has errors.";
  refuse(
    isOwn ? first.code : "invalid-model",
    `Proposal ${label} cannot be ${action}. ${why}`,
    isOwn ? first.hint : `Correct them, and check with \`trama validate --proposal ${label}\`.`,
    { errors },
  );
}

function* fileObstacles({ project, proposal, foundation, stale, files }: Preview): Iterable<Obstacle> {
  const label = labelOf(project, proposal);
  for (const id of foundation.lost) {
    const status = project.deck("proposal").get(id)?.fields.status;
    const why =
      status === undefined
        ? "does not exist"
        : status === "draft" || status === "open"
          ? "leads back to it"
          : `was ${status}`;
    yield {
      code: "requires-lost",
      at: proposal.path,
      message: `It requires ${code(id)}, which ${why}.`,
      hint: `Take that ID out of \`requires\`, then run \`trama proposal rebase ${label}\`.`,
    };
  }
  for (const { key, copy, base } of stale) {
    yield base === undefined
      ? {
          code: "unregistered-file",
          at: copy,
          message: `It would replace ${code(key)} without knowing which version it started from.`,
          hint: `Check that the copy has today's content, then run \`trama proposal edit ${label} ${key} --keep\`.`,
        }
      : {
          code: "stale",
          at: proposal.path,
          message: `${code(key)} has changed since the Proposal was written.`,
          hint: `Run \`trama proposal rebase ${label}\`.`,
        };
  }
  const present = new Set(files.map(({ key }) => key));
  for (const key of Object.keys(proposal.fields.base).filter((listed) => !present.has(listed))) {
    const hint = `Restore it, or start it again with \`trama proposal edit ${label} ${key}\`.`;
    yield { code: "missing-copy", at: proposal.path, message: `Its copy of ${code(key)} is missing.`, hint };
  }
  for (const { key, copy, content } of files) {
    if (key === "specs.yaml" && content !== null && typeof content !== "string") {
      yield {
        code: "unreadable-file",
        at: copy,
        message: "This file cannot be read as text.",
        hint: "Save it as UTF-8.",
      };
    }
  }
}

function* driftObstacles({ project, proposal }: Preview): Iterable<Obstacle> {
  for (const { drift: id, decision, option } of proposal.fields.drifts) {
    const drift = project.deck("drift").get(id);
    const hint = "Correct `drifts` in the Proposal's front matter.";
    if (!drift)
      yield {
        code: "unknown-drift",
        at: proposal.path,
        message: `It resolves the Drift ${code(id)}, which is not there.`,
        hint,
      };
    else if (
      decision === "fix-code" &&
      option &&
      option > readDriftBody(project.bodyOf(drift)).options.length
    ) {
      yield {
        code: "unknown-option",
        at: proposal.path,
        message: `Drift ${labelOf(project, drift)} has no option ${option}.`,
        hint,
      };
    }
  }
}

function* taskObstacles(preview: Preview, { id, path, fields }: Task): Iterable<Obstacle> {
  const { project } = preview;
  if (project.deck("task").get(id))
    yield {
      code: "duplicate-card",
      at: path,
      message: "A Task on the Board has the same ID.",
      hint: "Change the ID at the start of its name.",
    };
  const before = { model: preview.before.model, hasSpecs: () => project.hasSpecs() };
  const found = fields.refs.map(
    (ref) =>
      [resolveCardRef(before, ref)].find(({ kind }) => kind !== "unresolved") ?? resolveCardRef(preview, ref),
  );
  const gone = found.find((referent) => referent.kind === "unresolved");
  const fault = gone
    ? { message: gone.message, hint: "Correct the Task's `refs`." }
    : faultInRefs(
        fields.technical,
        found.filter((referent) => referent.kind !== "unresolved"),
      );
  if (fault) yield { code: "invalid-refs", at: path, ...fault };
}

function* coverageObstacles(preview: Preview, tasks: readonly Task[]): Iterable<Obstacle> {
  const refs = uncoveredScope(preview, tasks).map(({ ref }) => ref);
  if (refs.length === 0) return;
  yield {
    code: "uncovered-scope",
    at: preview.proposal.path,
    message: `No Task covers ${refs.length > 1 ? `${refs.slice(0, -1).map(code).join(", ")} or ` : ""}${codeList(refs.slice(-1))}.`,
    hint: "Add a Task with `--ref` to each, or to what contains them; or list each under `## Already present` as ``- `<ref>` where in the code``.",
  };
}

/** The outermost parts of the scope that neither a Task nor `## Already present` accounts for. Without Tasks, nothing. */
export function uncoveredScope(preview: Preview, tasks: readonly Task[]): ScopeEntry[] {
  if (tasks.length === 0) return [];
  const present = sectionOf(preview.project.bodyOf(preview.proposal), "Already present") ?? "";
  const covering = new OverlapIndex<true>(() => preview.model);
  covering.add(true, [
    ...tasks.flatMap(({ fields }) => fields.refs),
    ...[...present.matchAll(/^[-*+][ \t]+`([^`\n]+)`/gm)].map(([, ref]) => ref!),
  ]);

  // A new container is built by building its parts, each of which is in the scope by itself.
  const added = new Set(preview.diff.changes.flatMap(({ ref, change }) => (change === "added" ? ref : [])));
  const uncovered = scopeOf(preview.diff.changes, preview.model).filter(
    ({ ref, reason }) =>
      (added.has(ref) || reason === "removed" ? covering.overlapping([ref]) : covering.containing(ref))
        .length === 0,
  );
  const outer = new OverlapIndex<string>(() => preview.model);
  for (const { ref } of uncovered) if (!ref.startsWith("requirements/")) outer.add(ref, [ref]);
  return uncovered.filter(({ ref }) => outer.containing(ref).every((other) => other === ref));
}
