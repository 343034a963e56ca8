import { compile, overlay } from "../../compiler/compile.ts";
import { mergeFile } from "../../compiler/merge/merge-file.ts";
import { toProblems } from "../../compiler/reports/problem.ts";
import { code } from "../../compiler/wording.ts";
import { SPECS_FILE } from "../cards/card-refs.ts";
import { labelOf } from "../cards/find-card.ts";
import type { Changes } from "../changes.ts";
import { refuse } from "../refusal.ts";
import type { Preview } from "./preview.ts";
import { register } from "./register.ts";
import { reopenDraft } from "./status.ts";
import { baseTextOf, hashOf, type TouchedFile } from "./touched-files.ts";

interface Rebased {
  readonly file: TouchedFile;
  /** What the file is now, under the Proposal; null when it is gone. */
  readonly base: string | null;
  readonly text: string | null;
}

interface Conflict {
  readonly file: string;
  readonly elements: readonly string[];
  readonly why: string;
}

function rebaseFile({ project, proposal, foundation }: Preview, file: TouchedFile): Rebased | Conflict {
  const conflict = (why: string, elements: readonly string[] = []): Conflict => ({
    file: file.key,
    elements,
    why,
  });
  const ours = file.content;
  const theirs = foundation.contentAt(file.path) ?? null;
  if ((ours !== null && typeof ours !== "string") || (theirs !== null && typeof theirs !== "string"))
    return conflict("it cannot be read as text");
  if (ours === null)
    return theirs === null
      ? { file, base: null, text: null }
      : conflict("the Proposal deletes it, and it has changed since");
  if (theirs === null) return conflict("it has been deleted since");
  if (hashOf(ours) === hashOf(theirs)) return { file, base: theirs, text: ours };

  const base = baseTextOf(project, proposal, file);
  if (base === undefined) return conflict("the text that the Proposal started from was not kept");
  if (file.path === SPECS_FILE)
    return base !== null && hashOf(base) === hashOf(ours)
      ? { file, base: theirs, text: theirs }
      : conflict("both sides changed it");
  const merged = mergeFile(file.path, base ?? "", ours, theirs);
  if (!merged) return conflict("two of its elements have one name");
  if ("text" in merged) return { file, base: theirs, text: merged.text };
  const reasons = merged.conflicts.slice(0, 5).map(({ element, why }) => `${code(element)} (${why})`);
  return conflict(
    `it conflicts at ${reasons.join(", ")}`,
    merged.conflicts.map(({ element }) => element),
  );
}

/** Moves a stale Proposal onto today's files, wholly or not at all. */
export function rebase(changes: Changes, preview: Preview): void {
  const { project, proposal, stale } = preview;
  const label = labelOf(project, proposal);
  const faulty = project.compilation.errors.filter(
    ({ path, code }) => code === "conflict-marker" && stale.some((file) => file.path === path),
  );
  if (faulty.length > 0)
    refuse("invalid-model", "The Model itself is in the middle of a merge.", "Settle that first.", {
      errors: project.problemsOf(faulty),
    });
  const results = stale.map((file) => rebaseFile(preview, file));
  const conflicts = results.filter((result) => "why" in result);
  const redo = (key: string): string =>
    `Start that file again from today's text with \`trama proposal edit ${label} ${key} --reset\`, after noting your changes.`;
  if (conflicts.length > 0) {
    const reasons = conflicts.map(({ file, why }) => `${code(file)}: ${why}`).join("; ");
    refuse("conflict", `Proposal ${label} cannot be rebased. ${reasons}.`, redo(conflicts[0]!.file), {
      conflicts,
    });
  }

  const rebased = results.filter((result) => "text" in result);
  const texts = new Map(
    rebased.filter(({ file }) => file.path !== SPECS_FILE).map(({ file, text }) => [file.path, text]),
  );
  const { errors } = compile(overlay(preview.model.sources, texts));
  if (errors.length > 0) {
    const problems = toProblems(errors, (path) => texts.get(path) ?? undefined);
    refuse(
      "invalid-model",
      `Proposal ${label} merges, but into a Model with errors.`,
      redo(rebased[0]!.file.key),
      { errors: problems },
    );
  }

  register(
    changes,
    proposal,
    rebased.map(({ file, base, text }) => ({ key: file.key, base, text })),
  );
  reopenDraft(changes, proposal);
}
