import { compile, overlay, type Compilation } from "../../compiler/compile.ts";
import type { Diagnostic } from "../../compiler/diagnostic.ts";
import { diffModels, type ModelDiff } from "../../compiler/diff/diff-models.ts";
import type { Content } from "../../compiler/document.ts";
import type { Model, Source } from "../../compiler/model.ts";
import { toProblems, type Problem } from "../../compiler/reports/problem.ts";
import { isUndecided, type Proposal } from "../cards/card.ts";
import { SPECS_FILE } from "../cards/card-refs.ts";
import type { Project } from "../project.ts";
import { carriedWarnings } from "../views/behaviour.ts";
import {
  baseTextOf,
  foundationOf,
  matchesBase,
  NEW,
  touchedFiles,
  type Foundation,
  type TouchedFile,
} from "./touched-files.ts";

function withFiles(
  sources: readonly Source[],
  files: readonly (readonly [string, Content | null])[],
): Source[] {
  return overlay(sources, new Map(files.filter(([path]) => path !== SPECS_FILE)));
}

/** The project as it would be with a Proposal applied. */
export class Preview {
  readonly project: Project;
  readonly proposal: Proposal;

  readonly files: readonly TouchedFile[];
  readonly foundation: Foundation;
  /** The touched files that are no longer what the Proposal started from. */
  readonly stale: readonly TouchedFile[];
  private memo: {
    ground?: Source[];
    before?: Compilation;
    after?: Compilation;
    diff?: ModelDiff;
    copies?: Map<string, string>;
  } = {};

  constructor(project: Project, proposal: Proposal) {
    this.project = project;
    this.proposal = proposal;
    this.files = touchedFiles(project, proposal);
    this.foundation = foundationOf(project, proposal);
    const isStale = ({ path, base = NEW }: TouchedFile): boolean =>
      !matchesBase(this.foundation.contentAt(path), base);
    this.stale = isUndecided(proposal) ? this.files.filter(isStale) : [];
  }

  get compilation(): Compilation {
    return (this.memo.after ??= compile(
      withFiles(
        this.ground,
        this.files.map(({ path, content }) => [path, content]),
      ),
    ));
  }

  /** What the Proposal changes from: for a stale or a decided one, the texts that it started from, where they were kept. */
  get before(): Compilation {
    if (this.memo.before) return this.memo.before;
    const undecided = isUndecided(this.proposal);
    const bases = (undecided ? this.stale : this.files).flatMap((file) => {
      const text = baseTextOf(this.project, this.proposal, file);
      return text !== undefined
        ? [[file.path, text] as const]
        : undecided
          ? []
          : [[file.path, file.content] as const];
    });
    const isToday = bases.length === 0 && this.foundation.files.size === 0;
    return (this.memo.before = isToday ? this.project.compilation : compile(withFiles(this.ground, bases)));
  }

  get diff(): ModelDiff {
    return (this.memo.diff ??= diffModels(this.before.model, this.model));
  }

  get warningsBefore(): Diagnostic[] {
    return carriedWarnings(this.before, this.diff);
  }

  get model(): Model {
    return this.compilation.model;
  }

  get isValid(): boolean {
    return this.compilation.errors.length === 0;
  }

  hasSpecs(): boolean {
    return this.project.hasSpecs() || this.files.some(({ path }) => path === SPECS_FILE);
  }

  /** A touched file is in the Proposal's folder, and that copy is the one to correct. */
  placeOf(path: string): string {
    this.memo.copies ??= new Map(
      [...this.foundation.files.values(), ...this.files].map((file) => [file.path, file.copy]),
    );
    return this.memo.copies.get(path) ?? this.project.placeOf(path);
  }

  sourceText(path: string): string {
    return this.project.textOf(this.placeOf(path)) ?? "";
  }

  problemsOf(diagnostics: readonly Diagnostic[]): Problem[] {
    return toProblems(
      diagnostics,
      (path) => this.project.textOf(this.placeOf(path)),
      (path) => this.placeOf(path),
    );
  }

  private get ground(): Source[] {
    const layers = [...this.foundation.files.values()].map(({ path, content }) => [path, content] as const);
    return (this.memo.ground ??= withFiles(this.project.model.sources, layers));
  }
}
