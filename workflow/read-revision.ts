import { spawnSync } from "node:child_process";
import { compile, sourceOf, type Compilation } from "../compiler/compile.ts";
import type { Content } from "../compiler/document.ts";
import { SOURCE_FOLDERS } from "../compiler/role.ts";
import { code } from "../compiler/wording.ts";
import { SPECS_FILE } from "./cards/card-refs.ts";
import type { Project } from "./project.ts";
import { refuse } from "./refusal.ts";
import { RevisionTree } from "./revision-tree.ts";
import { decode } from "./store/read-content.ts";

const TREE_ENTRY = /^(\d+) blob (\w+)\t([^]+)$/;
const COMMIT_ID = /^[0-9a-f]+$/;
const LINK_MODE = "120000";

function git(root: string, args: string[], input = ""): Buffer {
  const { error, status, stdout, stderr } = spawnSync("git", args, { cwd: root, input, maxBuffer: 2 ** 30 });
  if (error)
    refuse("git-failed", `Git could not be run: ${error.message}.`, "Install git and put it on the PATH.");
  const complaint = status === 0 ? "" : stderr.toString().split("\n")[0]!;
  return complaint === ""
    ? stdout
    : refuse(
        "git-failed",
        `Git says: ${complaint}`,
        "Comparing revisions needs the project to be in a git repository.",
      );
}

function readBlobs(root: string, blobIds: readonly string[]): Map<string, Buffer> {
  if (blobIds.length === 0) return new Map();
  const batch = git(root, ["cat-file", "--batch"], blobIds.map((id) => `${id}\n`).join(""));
  let offset = 0;
  return new Map(
    blobIds.map((id) => {
      const start = batch.indexOf("\n", offset) + 1;
      const end = start + Number(batch.toString("latin1", offset, start).split(" ")[2]);
      offset = end + 1;
      return [id, batch.subarray(start, end)];
    }),
  );
}

const listTreeEntries = (root: string, commit: string, directory: string) =>
  git(root, ["ls-tree", "-r", "-z", commit, "--", directory])
    .toString()
    .split("\0")
    .map((line) => TREE_ENTRY.exec(line) as [string, mode: string, blobId: string, path: string] | null)
    .filter((match) => match !== null)
    .map(([, mode, blobId, path]) => ({ path, blobId, isLink: mode === LINK_MODE }));

/** Lists the whole project only when `.trama/` has a symbolic link, which may point anywhere in it. */
function readTree(root: string, commit: string): RevisionTree {
  const tramaEntries = listTreeEntries(root, commit, ".trama");
  const entries = tramaEntries.some(({ isLink }) => isLink)
    ? listTreeEntries(root, commit, ".")
    : tramaEntries;
  const linkTargets = readBlobs(
    root,
    entries.filter(({ isLink }) => isLink).map(({ blobId }) => blobId),
  );
  return new RevisionTree(
    root,
    entries.map(({ path, blobId, isLink }) => ({
      path,
      blobId,
      linkTarget: isLink ? linkTargets.get(blobId)!.toString() : undefined,
    })),
  );
}

export interface Revision {
  readonly compilation: Compilation;
  /** `specs.yaml` and the other files that were asked for, by path below `.trama/`. */
  readonly others: ReadonlyMap<string, Content>;
}

/** The Model as of a git revision. Today's sources that have the same text stand in unparsed. */
export function readRevision(
  { files: snapshot, model }: Project,
  revision: string,
  alsoPaths: readonly string[] = [],
): Revision {
  const otherPaths = new Set([SPECS_FILE, ...alsoPaths]);
  const { root } = snapshot;
  const commit = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`])
    .toString()
    .trim();
  if (!COMMIT_ID.test(commit)) {
    const [from, to] = revision.split(/\.{2,3}/);
    if (to !== undefined)
      refuse(
        "unknown-revision",
        `${code(revision)} is a range. Pass one revision: it is compared with the files as they are now.`,
        `For the changes on a branch, pass ${code(`$(git merge-base ${from || "HEAD"} ${to || "HEAD"})`)}.`,
      );
    refuse(
      "unknown-revision",
      `Git knows no revision ${code(revision)}.`,
      "Check the name. In a pipeline, fetch the history first: a shallow clone does not have it.",
    );
  }
  const tree = readTree(root, commit);
  const files = new Map(
    [...SOURCE_FOLDERS, ...otherPaths].flatMap((path) => [...tree.listFiles(`.trama/${path}`)]),
  );
  const blobs = readBlobs(
    root,
    [...files.values()].filter((file) => typeof file === "string"),
  );
  const currentSources = new Map(model.sources.map((source) => [source.path, source]));
  const others = new Map<string, Content>();
  const sources = [...files].flatMap(([projectPath, file]) => {
    const path = projectPath.slice(".trama/".length);
    const content = typeof file === "string" ? decode(blobs.get(file)!) : file;
    if (otherPaths.has(path)) {
      others.set(path, content);
      return [];
    }
    const source = currentSources.get(path);
    return source && snapshot.read(projectPath) === content ? source : sourceOf(path, content);
  });
  return { compilation: compile(sources), others };
}
