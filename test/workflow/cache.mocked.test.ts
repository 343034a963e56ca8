import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import * as checking from "../../compiler/check-file.ts";
import { openProject } from "../../workflow/index.ts";
import { copyOf, example, filesOf, settle } from "../support/projects.ts";
import { createRandom } from "../support/random.ts";
import { writeFiles } from "../support/write-files.ts";

vi.mock("../../compiler/check-file.ts", { spy: true });

async function answersOf(root: string) {
  const trama = openProject({ root });
  return Promise.all([
    trama.analyze(),
    trama.search({ query: "e" }),
    trama.machine({ id: "order" }).catch(({ code }) => code),
  ]);
}

async function filesParsedBy(work: () => Promise<unknown>) {
  vi.mocked(checking.checkFile).mockClear();
  await work();
  return vi.mocked(checking.checkFile).mock.calls.map(([{ path }]) => path);
}

test("only a file that changed is parsed again, even with its size and time put back", async () => {
  const root = example("shop");
  const { analyze } = openProject({ root });
  await settle();
  expect(await filesParsedBy(analyze)).toContain("model/checkout/cart.md");
  expect(await filesParsedBy(analyze)).toEqual([]);

  const file = join(root, ".trama/model/checkout/cart.md");
  const { atime, mtime } = statSync(file);
  writeFileSync(file, readFileSync(file, "utf8").replace("→ Filled", "→ Fillet"));
  utimesSync(file, atime, mtime);
  expect(await filesParsedBy(analyze)).toEqual(["model/checkout/cart.md"]);
  expect((await analyze()).errors).toMatchObject([{ code: "unknown-state" }]);
});

test("a file is not cached within its clock's tick", async () => {
  const root = example("shop");
  const now = vi
    .spyOn(Date, "now")
    .mockReturnValue(statSync(join(root, ".trama/model/system.md")).ctimeMs + 5);
  onTestFinished(() => now.mockRestore());
  await openProject({ root }).analyze();
  expect(await filesParsedBy(openProject({ root }).analyze)).toContain("model/system.md");
});

test("cached and uncached answers are equal after random edits and damage to the cache", async () => {
  const root = example("shop");
  const original = filesOf(join(root, ".trama"));
  const paths = Object.keys(original);
  const random = createRandom(7);
  const cache = join(root, ".trama/local/cache");
  await settle();
  await answersOf(root);

  for (let round = 0; round < 60; round++) {
    const path = random.pick(paths);
    const lines = original[path].split("\n");
    const edits = [
      () => lines.toSpliced(random.below(lines.length), 1).join("\n"),
      () => lines.with(random.below(lines.length), random.pick(lines)).join("\n"),
      () => original[path].replace(/ing/, "ong"),
      () => original[random.pick(paths)],
      () => original[path],
      () => original[path],
      () => null,
    ];
    writeFiles(join(root, ".trama"), { [path]: random.pick(edits)() });
    if (random.chance(0.3)) {
      const file = join(cache, random.chance(0.5) ? "outlines-0" : random.pick(readdirSync(cache)));
      const text = readFileSync(file, "utf8");
      writeFileSync(
        file,
        random.pick([text.slice(0, random.below(text.length)), text.replaceAll("Paid", "Void"), "", "[]"]),
      );
    }
    if (random.chance(0.5)) await settle();
    const expected = await answersOf(copyOf(root));
    expect(await answersOf(root)).toEqual(expected);
    expect(await answersOf(root)).toEqual(expected);
  }
});

test("a cache that cannot be written is a miss", async () => {
  const root = example("shop");
  await settle();
  const expected = await answersOf(root);
  rmSync(join(root, ".trama/local"), { recursive: true });
  writeFileSync(join(root, ".trama/local"), "in the way");
  expect(await answersOf(root)).toEqual(expected);
});
