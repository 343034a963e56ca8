import { statSync } from "node:fs";
import { relative, sep } from "node:path";
import { factsOf } from "../../compiler/diff/element-facts.ts";
import type { Source } from "../../compiler/model.ts";
import { referenceKey } from "../../compiler/references.ts";
import { withoutLayout } from "../../compiler/verbatim.ts";
import { resolveCardRef, SPECS_FILE, type CardReferent } from "../cards/card-refs.ts";
import { FileHashes, sha256, type FileEntry } from "../discovery/file-hashes.ts";
import { isSecretPath } from "../discovery/secrets.ts";
import type { Project } from "../project.ts";
import { realPathInside } from "../store/inside.ts";
import { stampOf } from "../store/list-files.ts";
import { LOCAL } from "../store/local-folder.ts";
import { ANY_DEPTH } from "../store/snapshot.ts";

function sourcesOf(referent: Exclude<CardReferent, { kind: "specs" }>): (Source | undefined)[] {
  if (referent.kind === "feature") return [referent.feature.source, ...referent.feature.machines];
  if (referent.kind === "area") return [referent.area.source, ...referent.area.fragments];
  return [referent.kind === "section" ? referent.section.fragment : referent.owner];
}

/** Says how things are now, for comparing with how they were when a Mission recorded them. */
export class Observer {
  private readonly project: Project;

  private readonly hashes: FileHashes;
  private readonly files = new Map<string, ReturnType<Observer["look"]>>();
  private readonly elements = new Map<string, string>();
  private wholeModel: string | undefined;

  constructor(project: Project) {
    this.project = project;
    this.hashes = new FileHashes(project.files, "evidence-hashes");
  }

  /** Checked each time, and through links: a card or a link may have come to point at a secret. */
  file(path: string): { path: string; hash: string } | { fault: "outside" | "secret" | "missing" } {
    return this.files.get(path) ?? this.files.set(path, this.look(path)).get(path)!;
  }

  model(): string {
    const entries = (): FileEntry[] =>
      this.project.files.list(".trama/model", ANY_DEPTH).filter((entry): entry is FileEntry => !!entry.stamp);
    return (this.wholeModel ??= sha256(
      entries()
        .map((entry) => `${entry.path} ${this.hashes.of(entry)}`)
        .sort()
        .join("\n"),
    ));
  }

  /** What an element and all inside it say, whatever their layout. */
  element(ref: string): string {
    return this.elements.get(ref) ?? this.elements.set(ref, this.describe(ref)).get(ref)!;
  }

  private look(given: string): { path: string; hash: string } | { fault: "outside" | "secret" | "missing" } {
    const { root } = this.project.files;
    const file = realPathInside(root, given);
    const path = file && relative(root, file).replaceAll(sep, "/");
    if (isSecretPath(path ?? "") || (!given.includes(root) && isSecretPath(given)))
      return { fault: "secret" };
    if (!file || !path || path.startsWith(`${LOCAL}/`)) return { fault: "outside" };
    try {
      const stats = statSync(file);
      return stats.isFile()
        ? { path, hash: this.hashes.of({ path, file, stamp: stampOf(stats) }) }
        : { fault: "missing" };
    } catch {
      return { fault: "missing" };
    }
  }

  private describe(ref: string): string {
    const referent = resolveCardRef(this.project, ref);
    if (referent.kind === "unresolved") return "gone";
    if (referent.kind === "specs") return JSON.stringify(this.file(`.trama/${SPECS_FILE}`));
    const facts = factsOf(
      sourcesOf(referent).flatMap((source) => source?.document() ?? []),
      new Map(),
    );
    const wanted = referenceKey(referent.ref);
    const isInside = (key: string | undefined): boolean =>
      key !== undefined &&
      (key === wanted || isInside(facts.get(key)?.container && referenceKey(facts.get(key)!.container!)));
    return [...facts]
      .flatMap(([key, { text }]) =>
        isInside(key) ? `${key} ${withoutLayout(text.replace(/(?<=\S)\n(?=\p{L})/gu, " "))}` : [],
      )
      .sort()
      .join("\n");
  }
}
