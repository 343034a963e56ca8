import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { referencePages } from "../../scripts/reference-pages.ts";
import { compileFiles, LOAN } from "../support/compile-files.ts";
import { filesOf } from "../support/projects.ts";

const read = (path: string) => readFileSync(join(repository, path), "utf8");
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...Object.keys(filesOf(join(repository, "docs")))
    .filter((path) => path.endsWith(".md"))
    .map((path) => `docs/${path}`),
];

test("the reference pages are up to date (npm run generate)", async () => {
  for (const [path, text] of Object.entries(await referencePages())) expect(read(path)).toBe(text);
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
    join(repository, dirname(page), target),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});

test("the Machine on the language page is valid", () => {
  const [, text] = /```markdown\n(# Loan[^]*?)```/.exec(read("docs/language.md"));
  expect(
    compileFiles({ [LOAN]: text, "model/actors/clock.md": "# Clock\n## Events\n### DUE_DATE_PASSED" }).errors,
  ).toEqual([]);
});

test("the README's Machine is the one that its picture is drawn from", () => {
  const [, text] = /```markdown\n([^]*?)```/.exec(read("README.md"));
  const tight = (lines: string) => lines.replace(/\n+/g, "\n");
  expect(tight(read("examples/shop/.trama/model/checkout/cart.md"))).toContain(tight(text));
});
