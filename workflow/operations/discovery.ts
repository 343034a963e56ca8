import * as z from "zod/mini";
import { CAPABILITY_TYPES } from "../discovery/capability.ts";
import { FileHashes } from "../discovery/file-hashes.ts";
import { walk } from "../discovery/walk.ts";
import { defineOperation, succeed } from "../operation.ts";

const MANIFEST =
  /(?:^|\/)(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|requirements[^/]*\.txt|Pipfile|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|Gemfile|composer\.json|mix\.exs|pubspec\.yaml|Package\.swift|CMakeLists\.txt|Makefile|Dockerfile|(?:docker-)?compose\.ya?ml|[^/]+\.(?:csproj|fsproj|sln))$/;

export const discover = defineOperation({
  input: () => z.strictObject({}),
  createsProject: "if there is none",
  run({ project }) {
    const { onProgress } = project;
    const { files: entries, skipped } = walk(project.files.root, undefined, (found) =>
      onProgress?.("Listing files", found),
    );
    const hashes = new FileHashes(project.files, "inventory");
    const files = entries.flatMap((entry, index) => {
      onProgress?.("Hashing files", index, entries.length);
      try {
        return { path: entry.path, size: entry.stamp[0], hash: hashes.of(entry) };
      } catch {
        skipped.push({ path: entry.path, reason: "unreadable" });
        return [];
      }
    });
    return succeed({
      complete: skipped.every(({ reason }) => reason !== "unreadable"),
      /** How many files had to be read: the others were as at the last run. */
      hashed: hashes.hashed,
      manifests: files.map(({ path }) => path).filter((path) => MANIFEST.test(path)),
      skipped,
      files,
    });
  },
});

export const capabilities = defineOperation({
  input: () => z.strictObject({ type: z.optional(z.enum(CAPABILITY_TYPES)) }),
  createsProject: "if there is none",
  run({ project }, { type }) {
    const { capabilities: all, unread } = project.capabilities;
    return succeed({ capabilities: all.filter((each) => type === undefined || each.type === type), unread });
  },
});
