import { compile, overlay, type Compilation } from "../../compiler/compile.ts";
import type { Model, Source } from "../../compiler/model.ts";
import {
  forbiddenInStateName,
  isEventName,
  isId,
  isReservedId,
  toEventName,
  toId,
} from "../../compiler/names.ts";
import { isOccurrenceOf, occurrencesIn, sourcesNaming } from "../../compiler/occurrences.ts";
import { stateNames } from "../../compiler/outline.ts";
import { carry, referenceKey, type Renames } from "../../compiler/references.ts";
import { resolve, type Element } from "../../compiler/resolve.ts";
import { code, didYouMean } from "../../compiler/wording.ts";
import { Lines } from "../../language/text-edits.ts";
import { findElement } from "../find-element.ts";
import { refuse } from "../refusal.ts";
import {
  createLinkRewriter,
  diffAnchors,
  listMoves,
  type AnchorChanges,
  type Move,
} from "./rewrite-links.ts";

/** The project, or the project with a Proposal applied. */
export interface Renamable {
  readonly compilation: Compilation;
  sourceText(path: string): string;
}

export interface RenamePlan {
  readonly from: string;
  readonly to: string;
  readonly renames: Renames;
  /** The files whose text or place changes, by path below `.trama/`. */
  readonly files: readonly {
    readonly path: string;
    readonly newPath: string;
    readonly before: string;
    readonly after: string;
  }[];
  /** The file or the folder that is renamed, if any. */
  readonly move: Move | undefined;
  readonly anchorChanges: AnchorChanges;
  readonly model: Model;
}

function checkedName({ kind, ref }: Element, given: string): string {
  const prefix = /^[^/.]*[/.]/.exec(ref)?.[0] ?? "";
  const name = (given.startsWith(prefix) ? given.slice(prefix.length) : given)
    .replace(/\s+/g, " ")
    .trim()
    .normalize();
  const invalid = (what: string, hint: string): never =>
    refuse("invalid-name", `${code(name)} is not valid as ${what}.`, hint);
  if (kind === "transition")
    refuse("invalid-name", "A Transition has no name.", "Rename its State or its Event.");
  if (kind === "state")
    return name === "" || forbiddenInStateName(name)
      ? invalid("a State's name", "It cannot be empty or hold `/ : ( ) →` or a backtick.")
      : name;
  if (kind === "event")
    return isEventName(name)
      ? name
      : invalid(
          "an Event's name",
          didYouMean(
            [toEventName(name)].find(isEventName),
            "Write capitals and digits joined by underscores.",
          ),
        );
  if (isReservedId(name)) invalid("an ID", "That word is reserved.");
  return isId(name)
    ? name
    : invalid("an ID", didYouMean([toId(name)].find(isId), "Write lower-case words joined by hyphens."));
}

/** The text of each file that contains the name of `element`, by path, with that name replaced by `name`. */
function replaceOccurrences(subject: Renamable, element: Element, name: string): Map<string, string> {
  return new Map(
    sourcesNaming(subject.compilation.model, element).map((source) => {
      const text = subject.sourceText(source.path);
      const edits = occurrencesIn(source.document(), text)
        .filter(isOccurrenceOf(element.ref))
        .flatMap(({ range, role }) => (role === "title" ? [] : { range, text: name }));
      return [source.path, new Lines(text).apply(edits)];
    }),
  );
}

/** Works out a rename, and refuses it whole if it would collide or change what the Model means. */
export function planRename(subject: Renamable, ref: string, given: string): RenamePlan {
  const { model, errors } = subject.compilation;
  const hiding = model.sources.find(
    ({ outline }) =>
      outline.isOpaque &&
      outline.title === "" &&
      outline.diagnostics.some(({ code }) => code !== "missing-title"),
  );
  if (hiding)
    refuse(
      "invalid-model",
      `${code(hiding.path)} cannot be read, and may hold a reference to it.`,
      "Correct that first: `trama validate` says how.",
    );
  const element = findElement(model, ref);
  const name = checkedName(element, given);
  const renames = new Map([[referenceKey(element.ref), name]]);
  const to = carry(element.ref, renames);
  const rival = resolve(model, to);
  if (rival.kind !== "unresolved" && rival.ref !== element.ref)
    refuse("name-taken", `There already is ${code(rival.ref)}.`, "Choose another name.");

  const moves = to === element.ref ? [] : listMoves(model, renames);
  const [move] = moves;
  const renamedTexts = replaceOccurrences(subject, element, name);
  const anchorChanges = new Map(
    [...renamedTexts].map(([path, text]) => [path, diffAnchors(subject.sourceText(path), text)]),
  );
  const rewriteLinks = createLinkRewriter(moves, anchorChanges);
  const files = model.sources.flatMap(({ path }) => {
    const newPath =
      move && `${path}/`.startsWith(`${move[0]}/`) ? move[1] + path.slice(move[0].length) : path;
    const before = subject.sourceText(path);
    const after = rewriteLinks(`.trama/${path}`, renamedTexts.get(path) ?? before);
    return after === before && newPath === path ? [] : { path, newPath, before, after };
  });

  const changes = new Map<string, string | null>(files.map(({ path }) => [path, null]));
  for (const { newPath, after } of files) changes.set(newPath, after);
  const renamed = compile(overlay(model.sources, changes));
  const [old, now] = [
    shapeOf(
      model.sources,
      files.map(({ path }) => path),
    ),
    shapeOf(
      renamed.model.sources,
      files.map(({ newPath }) => newPath),
    ),
  ];
  const isThere = [resolve(renamed.model, to)].some(
    (found) => found.kind === element.kind && found.ref === to,
  );
  if (!isThere || renamed.errors.length > errors.length || old !== now) {
    refuse(
      "name-taken",
      `With the name ${code(name)}, the Model would mean something else.`,
      element.kind === "event"
        ? "A Transition's prose mentions the new name, or the old one only in a URL or path, which decides whether the Event is bound. Reword that first."
        : "The name is already in use as a target or in prose, or reads as Markdown. Choose another.",
    );
  }
  return { from: element.ref, to, renames, files, move, anchorChanges, model: renamed.model };
}

/** All that some files say, apart from names and prose. */
function shapeOf(sources: readonly Source[], paths: readonly string[]): string {
  const byPath = new Map(sources.map(({ path, outline }) => [path, outline]));
  const outlines = paths.map((path) => byPath.get(path)!);
  return JSON.stringify(
    outlines.map((outline) => [
      stateNames(outline).length,
      outline.packed[2],
      outline.events.map(([, isBound]) => isBound),
    ]),
  );
}
