import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { seededModel } from "../bench/seeded-model.ts";
import { LOAN } from "../support/compile-files.ts";
import {
  cleanEnv,
  example,
  projectWith,
  settle,
  tempFolder,
  TRAMA,
  trama,
  tramaJson,
} from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

const USER = "# Fine\n## States\n### Due (initial)\n- `loan.ENDED` → Due\n";

function expectOneError({ errors, exitCode }, words: string) {
  expect([exitCode, errors]).toMatchObject([
    1,
    [{ code: "unreadable-file", message: expect.stringContaining(words) }],
  ]);
}

function copyOfProgram() {
  const folder = tempFolder();
  cpSync(dirname(TRAMA), folder, { recursive: true });
  return folder;
}

/** Permissions do not bind root, so there the command runs as nobody, from copies that nobody can reach. */
function asOrdinaryUser(cwd: string, ...args: string[]) {
  if (process.getuid() !== 0) return tramaJson(cwd, ...args);
  const folder = copyOfProgram();
  // A Node that is built as a shared library runs only where it is.
  const node = process.config.variables.node_shared ? process.execPath : join(folder, "node");
  if (node !== process.execPath) cpSync(process.execPath, node);
  const options = { cwd, env: cleanEnv, uid: 65534, gid: 65534, encoding: "utf8" } as const;
  const { status, stdout } = spawnSync(node, [join(folder, "trama.cjs"), ...args, "--json"], options);
  return { ...JSON.parse(stdout), exitCode: status };
}

test.each([
  ["over 16 MiB", Buffer.alloc(16 * 1024 * 1024 + 1, "a")],
  ["binary", Buffer.from([0x7f, 0x45, 0, 1, 2])],
  ["not UTF-8", Buffer.from("# Prêt\n", "latin1")],
  ["not UTF-8", Buffer.from("\ufeff# Loan\n", "utf16le")],
])("a file that is %s gets one message", (words, bytes) =>
  expectOneError(tramaJson(projectWith({ [LOAN]: bytes, "model/lending/fine.md": USER }), "analyze"), words),
);

test.each([
  ["loan.md", "loan.md", "back to itself"],
  ["again", "..", "back to itself"],
  ["loan.md", "gone.md", "nowhere"],
  ["loan.md", TRAMA, "out of the project"],
])("a link from %s to %s gets one message", (name, target, words) => {
  const root = projectWith({ "model/lending/fine.md": USER });
  symlinkSync(target, join(root, ".trama/model/lending", name));
  expectOneError(tramaJson(root, "analyze"), words);
});

test("a link within the project is followed, and leftovers are passed over", () => {
  const leftovers = [".loan.md.swp", "loan.md~", "loan.md.orig", "Thumbs.db", "img/a.PNG", ".DS_Store"];
  const root = projectWith(Object.fromEntries(leftovers.map((name) => [`model/lending/${name}`, "\0"])));
  writeFiles(root, { "docs/loan.md": "# Loan\n## States\n### Out (initial)\n" });
  symlinkSync("../../../docs/loan.md", join(root, ".trama", LOAN));
  expect(tramaJson(root, "validate")).toMatchObject({ exitCode: 0, checked: { machines: 1 } });
});

test("the cache is not written through a link out of the project", async () => {
  const [root, outside] = [example("shop"), tempFolder()];
  symlinkSync(outside, join(root, ".trama/local"));
  await settle();
  expect([tramaJson(root, "analyze").exitCode, readdirSync(outside)]).toEqual([0, []]);
});

test.skipIf(!process.getuid).each([LOAN, "model/lending"])("an unreadable %s gets one message", (path) => {
  const root = projectWith({ [LOAN]: "# Loan\n" });
  chmodSync(join(root, ".trama", path), 0);
  onTestFinished(() => chmodSync(join(root, ".trama", path), 0o755));
  expectOneError(asOrdinaryUser(root, "analyze"), "denied");
});

test.skipIf(!process.getuid)("a read-only checkout is analysed, and a write to it is refused", async () => {
  const root = example("shop");
  chmodSync(join(root, ".trama"), 0o555);
  onTestFinished(() => chmodSync(join(root, ".trama"), 0o755));
  await settle();
  expect(asOrdinaryUser(root, "analyze")).toMatchObject({ exitCode: 0, valid: true });
  expect(asOrdinaryUser(root, "init")).toMatchObject({ exitCode: 1, error: { code: "file-system" } });
  expect(existsSync(join(root, ".trama/local"))).toBe(false);
});

test("a missing .trama/ gets one message", () =>
  expect(trama(tempFolder(), ["analyze"])).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error\[no-project\].*\n {2}hint: Run `trama init`.*\n$/),
  }));

test("long output arrives whole, and ends quietly in a closed pipe", async () => {
  const root = projectWith(seededModel({ machines: 1, states: 2000 }).files);
  expect(tramaJson(root, "machine", "machine-0").events).toHaveLength(3);
  const child = spawn(process.execPath, [TRAMA, "machine", "machine-0"], { cwd: root, env: cleanEnv });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test("damaged or stale compiled code is not run", () => {
  const folder = copyOfProgram();
  const version = () =>
    spawnSync(process.execPath, [join(folder, "trama.cjs"), "--help"], { encoding: "utf8" }).stdout;
  const edit = (name, change) => writeFileSync(join(folder, name), change(readFileSync(join(folder, name))));
  edit("cli.cjs", (bytes) => bytes.toString().replace("Map an app", "Map an APP"));
  expect(version()).toContain("Map an APP");
  edit("cli.cjs", (bytes) => bytes.toString().replace("Map an APP", "Map an app"));
  edit("cli.code", (bytes) => bytes.fill(7, 1000, 90_000));
  expect(version()).toContain("Map an app");
});
