import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { isFileLocked, tryLockFile } from "../../workflow/store/file-lock.ts";
import { cleanEnv, projectWith, tempFolder, TRAMA } from "../support/projects.ts";

function createProject() {
  const root = projectWith();
  const lockDirectory = join(root, ".trama/local/locks");
  mkdirSync(lockDirectory, { recursive: true });
  const write = () => openProject(root).announce({ kind: "task", title: "A write" });
  return { root, lockDirectory, lockPath: join(lockDirectory, "write.lock"), write };
}

test("a lock excludes other callers in the same process, and a probe does not release it", () => {
  const { lockPath } = createProject();
  expect(isFileLocked(lockPath)).toBeUndefined();
  const lock = tryLockFile(lockPath);
  expect([isFileLocked(lockPath), tryLockFile(lockPath), isFileLocked(lockPath)]).toEqual([
    true,
    undefined,
    true,
  ]);
  lock.release();
  expect(isFileLocked(lockPath)).toBe(false);
});

test("the lock directory of an earlier release does not block a write, even with a future date", async () => {
  const { lockDirectory, write } = createProject();
  const path = join(lockDirectory, "project.lock");
  mkdirSync(path);
  utimesSync(path, 2 ** 31 - 1, 2 ** 31 - 1);
  expect(await write()).toMatchObject({ title: "A write" });
});

test.for(["not a database ".repeat(100), `SQLite format 3\0${"x".repeat(200)}`])(
  "a damaged lock file is emptied (%#)",
  async (content) => {
    const { lockPath, write } = createProject();
    writeFileSync(lockPath, content);
    expect(await write()).toMatchObject({ title: "A write" });
  },
);

test.for(["directory", "link"])("a %s at the lock's path is named, and left unchanged", async (kind) => {
  const { lockPath, write } = createProject();
  const linkTarget = join(tempFolder(), "notes.txt");
  writeFileSync(linkTarget, "notes ".repeat(100));
  if (kind === "link") symlinkSync(linkTarget, lockPath);
  else mkdirSync(lockPath);
  await expect(write()).rejects.toMatchObject({
    code: "file-system",
    message: `Cannot lock ${lockPath}: it is not a regular file.`,
  });
  expect(readFileSync(linkTarget, "utf8")).toBe("notes ".repeat(100));
});

test.skipIf(!process.getuid)("an unwritable lock file is refused, and not locked as shared", () => {
  const lockPath = join(tempFolder(), "write.lock");
  writeFileSync(lockPath, "");
  chmodSync(lockPath, 0o444);
  // Permissions do not apply to root.
  const program = `
    const { tryLockFile } = require(process.argv[1]);
    if (process.getuid() === 0) process.setuid(65534);
    tryLockFile(process.argv[2]);`;
  const modulePath = join(import.meta.dirname, "../../workflow/store/file-lock.ts");
  const { stderr } = spawnSync(process.execPath, ["-e", program, modulePath, lockPath], { encoding: "utf8" });
  expect(stderr).toContain(`EACCES: permission denied, access '${lockPath}'`);
});

const EDITOR_NODE = join(process.env.TRAMA_CODE_SERVER ?? "", "bin/node");

test.skipIf(!existsSync(EDITOR_NODE))("a write on the editor's Node prints no warning", () => {
  const options = { cwd: projectWith(), env: cleanEnv, encoding: "utf8" } as const;
  expect(spawnSync(EDITOR_NODE, [TRAMA, "proposal", "new", "A"], options)).toMatchObject({
    status: 0,
    stderr: "",
  });
});
