import { checkFile, documentOf } from "../compiler/check-file.ts";
import type { Document } from "../compiler/document.ts";
import type { Source } from "../compiler/model.ts";
import type { Outline } from "../compiler/outline.ts";
import { roleOf, SOURCE_FOLDERS } from "../compiler/role.ts";
import type { Progress } from "./progress.ts";
import type { Entry } from "./store/list-files.ts";
import { ANY_DEPTH, type Snapshot } from "./store/snapshot.ts";

type DraftSource = Omit<Source, "outline"> & { outline: Outline | undefined };

/**
 * So many files are read, then checked, then cached. Taking turns for each would keep evicting the parser from
 * the processor's caches, and the texts of a larger batch would outlive collections, which makes V8 grow its heap.
 */
const BATCH = 8;

/** The files of the Model and the Requirements. Only those that changed since the last run are parsed. */
export function readSources(snapshot: Snapshot, onProgress?: Progress): Source[] {
  const entries = SOURCE_FOLDERS.flatMap((folder) => snapshot.list(`.trama/${folder}`, ANY_DEPTH));
  const outlines = snapshot.cache<Outline>("outlines", 1, entries);
  const documents = snapshot.cache<Document>("documents", 64, entries);

  const unread: { entry: Entry; source: DraftSource }[] = [];
  const sources = entries.map((entry) => {
    const path = entry.path.slice(".trama/".length);
    const role = roleOf(path);
    const document = (): Document =>
      documents.getPlain(entry, () =>
        documentOf({ path, role, content: snapshot.unchangedContentOf(entry) }),
      );
    const source = { path, role, outline: outlines.find(entry), document };
    if (!source.outline) unread.push({ entry, source });
    return source;
  });

  for (let done = 0; done < unread.length; done += BATCH) {
    onProgress?.("Reading the Model", done, unread.length);
    const batch = unread.slice(done, done + BATCH);
    // A stray file is reported for its name, so its bytes do not matter.
    const contents = batch.map(({ entry, source }) =>
      source.role.kind === "stray" && typeof entry.file === "string" ? "" : snapshot.contentOf(entry),
    );
    const checked = batch.map(({ source: { path, role } }, index) =>
      checkFile({ path, role, content: contents[index]! }),
    );
    batch.forEach(
      ({ entry, source }, index) => (source.outline = outlines.get(entry, () => checked[index]!)),
    );
  }
  return sources as Source[];
}
