import { spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { repository } from "../../scripts/definitions.ts";
import { atEnd } from "./at-end.ts";
import { BASE_FILES } from "./compile-files.ts";
import { CORPUS } from "./corpus.ts";
import { writeFiles } from "./write-files.ts";

export const TRAMA = join(repository, "dist/trama.cjs");

export const cleanEnv = {
  ...process.env,
  NO_COLOR: "1",
  FORCE_COLOR: undefined,
  TRAMA_AGENT: undefined,
  NODE_EXTRA_CA_CERTS: undefined,
};

const everythingIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => ({
    entry,
    path: join(entry.parentPath, entry.name),
  }));

export function tempFolder() {
  const directory = mkdtempSync(join(tmpdir(), "test-"));
  chmodSync(directory, 0o755);
  // A process that is still exiting may make this fail. The run's teardown deletes what is left.
  atEnd(() => rm(directory, { recursive: true, force: true }).catch(() => undefined));
  return directory;
}

/** A project of these files below `.trama/`, on top of a System, a Feature and an Actor. */
export function projectWith(files = {}) {
  const root = tempFolder();
  writeFiles(join(root, ".trama"), { ...BASE_FILES, ...files });
  return root;
}

export function copyOf(folder: string, root = tempFolder()) {
  cpSync(folder, root, { recursive: true, filter: (path) => !/[\\/]\.trama[\\/]local$/.test(path) });
  // The corpus may be read-only, and a copy keeps the modes.
  if (folder.startsWith(CORPUS))
    for (const path of [root, ...everythingIn(root).map(({ path }) => path)])
      chmodSync(path, statSync(path).mode | 0o200);
  return root;
}

export const example = (name: string) => copyOf(join(repository, "examples", name));

/** Every file's text by relative path, without what is local to a working copy or to git. */
export const filesOf = (folder: string): Record<string, string> =>
  Object.fromEntries(
    everythingIn(folder)
      .filter(({ entry }) => entry.isFile())
      .map(({ path }) => relative(folder, path).replaceAll("\\", "/"))
      .filter((path) => !/^(\.trama\/)?local\/|^\.git\//.test(path))
      .sort()
      .map((path) => [path, readFileSync(join(folder, path), "utf8")]),
  );

/** Runs the built command. */
export function trama(cwd: string, args: string[], options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [TRAMA, ...args], {
    cwd,
    env: cleanEnv,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    ...options,
  });
  return { status, stdout, stderr };
}

export function tramaJson(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = trama(cwd, [...args, "--json"]);
  if (stderr) throw new Error(stderr);
  return { ...JSON.parse(stdout), exitCode: status };
}

export function git(cwd: string, ...args: string[]) {
  const settings = [
    "user.name=Test",
    "user.email=test@example.invalid",
    "commit.gpgsign=false",
    "init.defaultBranch=main",
  ];
  const { status, stdout, stderr } = spawnSync(
    "git",
    [...settings.flatMap((setting) => ["-c", setting]), ...args],
    { cwd, encoding: "utf8" },
  );
  if (status !== 0) throw new Error(stdout + stderr);
  return stdout;
}

export function commitAll(cwd: string) {
  if (!existsSync(join(cwd, ".git"))) git(cwd, "init", "--template=");
  git(cwd, "add", "-A");
  git(cwd, "commit", "--allow-empty", "-m", "Save");
  return cwd;
}

/** Long enough for the cache to trust a file that was just written. */
export const settle = () => new Promise((resolve) => setTimeout(resolve, 70));

/** A PATH on which `trama` is the built command. */
export function pathWithTrama() {
  const folder = tempFolder();
  writeFileSync(join(folder, "trama"), `#!/bin/sh\nexec "${process.execPath}" "${TRAMA}" "$@"\n`, {
    mode: 0o755,
  });
  return `${folder}${delimiter}${process.env.PATH}`;
}
