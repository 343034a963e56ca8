import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { commitAll, example, git, tempFolder } from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

const SLOW = 300_000;
/** A failure's message holds all that the program printed. */
const run = (cwd: string, command: string, ...args: string[]) =>
  execaSync(command, args, { cwd, stripFinalNewline: false }).stdout;

/** The working tree as a fresh clone would have it. */
function freshClone() {
  const folder = tempFolder();
  const paths = git(repository, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths.filter((path) => path && existsSync(join(repository, path))))
    cpSync(join(repository, path), join(folder, path));
  return commitAll(folder);
}

function installInShop(specifier: string) {
  const app = example("shop");
  writeFiles(app, { "package.json": '{"private": true, "type": "module"}' });
  run(app, "npm", "install", "--prefer-offline", "--no-audit", specifier);
  expect(run(app, "npm", "exec", "--no", "--", "trama", "analyze", "--strict")).toContain(
    "No errors, no warnings",
  );
  return app;
}

test("installed from `npm pack`, the command runs and the SDK is typed", { timeout: SLOW }, () => {
  // `npm test` has built `dist/`. The test of the git URL runs `prepare` on a fresh clone.
  const directory = tempFolder();
  run(repository, "npm", "run", "types");
  const archive = run(
    repository,
    "npm",
    "pack",
    "--silent",
    "--ignore-scripts",
    "--pack-destination",
    directory,
  );
  const app = installInShop(join(directory, archive.trim().split("\n").at(-1)));
  writeFiles(app, {
    "use.ts": `import { openProject, Refusal } from "trama";
      const trama = openProject();
      const name: string = (await trama.machine({ id: "order" })).states[0].name;
      // @ts-expect-error: a Machine has no such key
      (await trama.machine({ id: "order" })).nothing;
      // @ts-expect-error: the ID is missing
      const error = await trama.machine({}).catch((error) => error);
      console.log(name, error instanceof Refusal && error.code);`,
  });
  run(
    app,
    process.execPath,
    join(repository, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "use.ts",
  );
  expect(run(app, process.execPath, "use.js")).toBe("Draft invalid-input\n");
  expect(readFileSync(join(app, "node_modules/trama/dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
    /^chevrotain .*Apache/m,
  );
});

test(
  "installed from a git URL, the command runs",
  { timeout: SLOW },
  () => void installInShop(`git+${pathToFileURL(freshClone())}`),
);
