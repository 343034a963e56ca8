import { appendFileSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { LOAN, loanText } from "../support/compile-files.ts";
import { commitAll, projectWith } from "../support/projects.ts";

const createProject = () =>
  projectWith({ [LOAN]: loanText("### Requested (initial)\n- `member.BORROW` → Out\n### Out (final)") });

function replaceWithLink(root: string, path: string, targetPath: string) {
  const [link, target] = [join(root, path), join(root, targetPath)];
  mkdirSync(dirname(target), { recursive: true });
  renameSync(link, target);
  symlinkSync(relative(dirname(link), target), link);
}

test.for([".trama", ".trama/model", ".trama/model/lending", `.trama/${LOAN}`])(
  "compares with the committed Model when %s is a chain of symbolic links",
  async (path) => {
    const root = createProject();
    replaceWithLink(root, path, "docs/link");
    replaceWithLink(root, "docs/link", "shared/target");
    const sdk = openProject(commitAll(root));
    expect((await sdk.diff({ revision: "HEAD" })).changes).toEqual([]);
    appendFileSync(join(root, ".trama", LOAN), "### Orphan\n");
    expect((await sdk.diff({ revision: "HEAD" })).changes).toMatchObject([
      { change: "added", ref: "loan/Orphan" },
    ]);
    const { warnings } = await sdk.analyze({ since: "HEAD" });
    expect(new Set(warnings.map(({ subject }) => subject))).toEqual(new Set(["loan/Orphan"]));
  },
);

test("terminates on cyclic, dangling and external links in a revision", async () => {
  const root = createProject();
  const targets = { self: "self", parent: "..", dangling: "missing", external: "../../.." };
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, join(root, ".trama/model", name));
  expect(await openProject(commitAll(root)).diff({ revision: "HEAD" })).toMatchObject({ changes: [] });
});
