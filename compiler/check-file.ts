import type { Diagnostic } from "./diagnostic.ts";
import type { Document, FileContent } from "./document.ts";
import { lower } from "./lower/lower.ts";
import { outlineOf, type Outline } from "./outline.ts";
import { runRules } from "./rule.ts";
import { conflictMarker } from "./rules/conflict-marker.ts";
import {
  behaviourRules,
  contentRules,
  documentRules,
  machineRules,
  ownerRules,
  remarkRules,
  requirementRules,
} from "./rules/index.ts";

/** The lowered file. One that cannot be read lowers as if it were empty. */
export const documentOf = ({ path, role, content }: FileContent): Document =>
  lower(path, role, typeof content === "string" ? content : "");

/** Everything that can be known from one file alone. */
export function checkFile(file: FileContent): Outline {
  const { path, role, content } = file;
  const diagnostics: Diagnostic[] = [];
  if (typeof content !== "string" || role.kind === "stray") {
    runRules(contentRules, file, path, diagnostics);
    return outlineOf(undefined, diagnostics);
  }

  const document = lower(path, role, content);
  if (document.remarks.length > 0) {
    // Both sides of a conflict read as one file full of duplicates, so nothing else in it is judged.
    runRules([conflictMarker], document, path, diagnostics);
    if (diagnostics.length > 0) return outlineOf(undefined, diagnostics);
    runRules(remarkRules, document, path, diagnostics);
  }
  runRules(documentRules, document, path, diagnostics);
  if (content.trim() === "") return outlineOf(undefined, diagnostics);
  if (document.kind === "requirement") runRules(requirementRules, document, path, diagnostics);
  else if (document.kind !== "page") runRules(ownerRules, document, path, diagnostics);
  if (document.kind === "machine") {
    runRules(machineRules, document, path, diagnostics);
    if (diagnostics.every(({ severity }) => severity !== "error"))
      runRules(behaviourRules, document, path, diagnostics);
  }
  return outlineOf(document, diagnostics);
}
