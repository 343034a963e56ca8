import { compile, type Compilation } from "../compiler/compile.ts";
import type { Diagnostic } from "../compiler/diagnostic.ts";
import type { Model } from "../compiler/model.ts";
import { toProblems, type Problem } from "../compiler/reports/problem.ts";
import type { Card, CardKind } from "./cards/card.ts";
import { SPECS_FILE } from "./cards/card-refs.ts";
import { bodyOf } from "./cards/card-text.ts";
import type { Deck } from "./cards/deck.ts";
import { Numbering } from "./cards/numbering.ts";
import { readDeck } from "./cards/read-deck.ts";
import { findCapabilities } from "./discovery/find-capabilities.ts";
import { JOBS, type Job } from "./jobs/job.ts";
import { Observer } from "./missions/observer.ts";
import type { Progress } from "./progress.ts";
import { readSources } from "./read-sources.ts";
import {
  readProjectSettings,
  readUserSettings,
  type ProjectSettings,
  type UserSettings,
} from "./settings.ts";
import { ProjectChanged } from "./store/read-content.ts";
import type { Snapshot } from "./store/snapshot.ts";
import { TaskStatus } from "./tasks/task-status.ts";

/** What an operation may know: the project at one moment, read as it is asked for. */
export class Project {
  readonly files: Snapshot;
  private readonly options: {
    readonly onProgress?: Progress | undefined;
    /** No short numbers are given out. */
    readonly isReadOnly?: boolean;
    /** Problems do not quote their line, which saves reading their files. */
    readonly hasNoExcerpts?: boolean;
  };

  readonly numbering: Numbering;
  private readonly decks: { [Kind in CardKind]?: Deck<Kind> } = {};
  private readonly memo: {
    compilation?: Compilation;
    taskStatus?: TaskStatus;
    settings?: ProjectSettings;
    user?: UserSettings;
    jobs?: readonly Job[];
    observer?: Observer;
    capabilities?: ReturnType<typeof findCapabilities>;
  } = {};

  constructor(
    files: Snapshot,
    options: {
      readonly onProgress?: Progress | undefined;
      /** No short numbers are given out. */
      readonly isReadOnly?: boolean;
      /** Problems do not quote their line, which saves reading their files. */
      readonly hasNoExcerpts?: boolean;
    } = {},
  ) {
    this.files = files;
    this.options = options;
    this.numbering = new Numbering(files, (kind) => this.deck(kind).cards, !options.isReadOnly);
  }

  get onProgress(): Progress | undefined {
    return this.options.onProgress;
  }

  get compilation(): Compilation {
    return (this.memo.compilation ??= compile(readSources(this.files, this.options.onProgress)));
  }

  get model(): Model {
    return this.compilation.model;
  }

  get isValid(): boolean {
    return this.compilation.errors.length === 0;
  }

  get taskStatus(): TaskStatus {
    return (this.memo.taskStatus ??= new TaskStatus(this));
  }

  get settings(): ProjectSettings {
    return (this.memo.settings ??= readProjectSettings(this.files));
  }

  get userSettings(): UserSettings {
    return (this.memo.user ??= readUserSettings());
  }

  /** Oldest first. */
  get jobs(): readonly Job[] {
    return (this.memo.jobs ??= JOBS.read(this.files));
  }

  get observer(): Observer {
    return (this.memo.observer ??= new Observer(this));
  }

  get capabilities(): ReturnType<typeof findCapabilities> {
    return (this.memo.capabilities ??= findCapabilities(this.files.root, this.settings.skillsDir));
  }

  deck<Kind extends CardKind>(kind: Kind): Deck<Kind> {
    const decks = this.decks as Partial<Record<Kind, Deck<Kind>>>;
    return (decks[kind] ??= readDeck(this.files, kind, this.options.onProgress));
  }

  hasSpecs(): boolean {
    return this.files.list(`.trama/${SPECS_FILE}`, 0).length > 0;
  }

  /** Nothing for a file that is missing or is not text. */
  textOf(path: string): string | undefined {
    const content = this.files.read(path);
    return typeof content === "string" ? content : undefined;
  }

  cardText({ path }: Pick<Card, "path">): string {
    const text = this.textOf(path);
    if (text === undefined) throw new ProjectChanged();
    return text;
  }

  /** A card's prose, below its title. */
  bodyOf(card: Card): string {
    return bodyOf(this.cardText(card));
  }

  /** Where in the project a source of the Model is. */
  placeOf(path: string): string {
    return `.trama/${path}`;
  }

  sourceText(path: string): string {
    return this.textOf(this.placeOf(path)) ?? "";
  }

  problemsOf(diagnostics: readonly Diagnostic[]): Problem[] {
    return toProblems(diagnostics, (path) =>
      this.options.hasNoExcerpts ? undefined : this.textOf(this.placeOf(path)),
    );
  }
}
