import { symlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { filesOf } from "../support/projects.ts";
import { openShop } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const fragment = (description: string, title = "General") =>
  `---\ndescription: ${JSON.stringify(description)}\n---\n# Title\n## ${title}\nA rule.\n`;
const area = "---\ndescription: Use for the Area.\n---\n# Area\nAn introduction.\n";

/** The front matter of each skill by folder, once all of them fit the Agent Skills rules. */
function skillsIn(root: string, folder = ".agents/skills") {
  const files = filesOf(join(root, folder));
  const skills = Object.keys(files)
    .filter((path) => path.endsWith("/SKILL.md"))
    .map((path) => [posix.dirname(path), parse(files[path].split(/^---$/m)[1])]);
  for (const [name, front] of skills) {
    expect(front).toEqual({
      name,
      description: expect.stringMatching(/^[^]{1,1024}$/),
      metadata: { "generated-by": "trama" },
    });
    expect(name).toMatch(/^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/);
  }
  for (const [path, text] of Object.entries(files)) {
    for (const [, link] of text.matchAll(/\]\(([^)]+\.md)\)/g))
      expect(Object.keys(files)).toContain(posix.join(posix.dirname(path), link));
  }
  return Object.fromEntries(skills);
}

const generated = (skills) => Object.keys(skills).filter((name) => name.startsWith("trama-req-"));

test("init installs seven skills that cost under 600 tokens until they are used", async () => {
  const { root, trama } = openShop();
  await trama.init();
  const skills = skillsIn(root);
  const builtIn = Object.keys(skills).filter((name) => !generated(skills).includes(name));
  expect(builtIn).toEqual([
    "trama-define",
    "trama-design",
    "trama-implement",
    "trama-import",
    "trama-mission",
    "trama-resolve-drifts",
    "trama-scan",
  ]);
  expect(countTokens(builtIn.map((name) => `${name}: ${skills[name].description}`).join("\n"))).toBeLessThan(
    600,
  );
});

test("approval rewrites the Requirement skills in every folder, and deletes only its own", async () => {
  const { root, trama, apply, read } = openShop();
  await trama.init({ skillsDir: "tools/skills" });
  await trama.skillsUpdate({ skillsDir: ".claude/skills" });
  await trama.skillsUpdate({ skillsDir: "tools/skills" });
  symlinkSync(".claude", join(root, ".cursor"));
  writeFiles(root, {
    "tools/skills/trama-req-mine/SKILL.md": "Mine.",
    "tools/skills/trama-req-rules-money/notes.md": "Mine too.",
  });
  await apply({
    "requirements/rules/money.md": null,
    "requirements/ui/mail.md": fragment('Use for: "mail" # and more', "order"),
  });

  expect(skillsIn(root, ".claude/skills")["trama-req-ui-mail"].description).toBe(
    'Use for: "mail" # and more',
  );
  expect(read("tools/skills/trama-req-ui-mail/SKILL.md")).toContain(
    "Most customers order from a phone.\n\n## order\n\nA rule.\n",
  );
  expect(Object.keys(filesOf(join(root, "tools/skills"))).filter((path) => /mine|money/.test(path))).toEqual([
    "trama-req-mine/SKILL.md",
    "trama-req-rules-money/notes.md",
  ]);
});

test("init overwrites no skill, and an update only those that are marked", async () => {
  const { root, trama, read, change } = openShop();
  writeFiles(root, { ".agents/skills/trama-scan/SKILL.md": "Someone else's." });
  await trama.init();
  change(".agents/skills/trama-design/SKILL.md", ["# Design", "# Edited"]);
  expect((await trama.init()).files).toEqual([]);
  expect(await trama.skillsUpdate()).toMatchObject({
    kept: [".agents/skills/trama-scan/SKILL.md"],
    files: [{ path: ".agents/skills/trama-design/SKILL.md" }],
  });
  expect(read(".agents/skills/trama-scan/SKILL.md")).toBe("Someone else's.");
});

test("names stay valid and distinct, and an empty fragment gets no skill", async () => {
  const { root, trama } = openShop();
  const long = "x".repeat(70);
  writeFiles(join(root, ".trama/requirements"), {
    "a-b/area.md": area,
    "a-b/c.md": fragment("One."),
    "a/area.md": area,
    "a/b-c.md": fragment("y".repeat(1500)),
    [`a/${long}-1.md`]: fragment("Three.", "cart"),
    [`a/${long}-2.md`]: fragment("Four.", "order"),
    "a/empty.md": fragment("Five.", "payment").replace("A rule.", ""),
  });
  await trama.skillsUpdate();
  expect(generated(skillsIn(root))).toHaveLength(3 + 4);
});

test("above 4,000 characters there is one index skill for each Area", async () => {
  const { root, trama, read } = openShop();
  await trama.skillsUpdate();
  const skills = skillsIn(root);
  const used = generated(skills).reduce(
    (sum, name) => sum + name.length + skills[name].description.length,
    0,
  );
  const fill = (extra) =>
    writeFiles(root, {
      ".trama/requirements/ui/skill.md": fragment(
        "x".repeat(4000 - used - "trama-req-ui-skill".length + extra),
        "order",
      ),
    });
  fill(0);
  await trama.skillsUpdate();
  expect(generated(skillsIn(root))).toContain("trama-req-ui-skill");
  fill(1);
  await trama.skillsUpdate();
  expect(generated(skillsIn(root))).toEqual(["trama-req-data", "trama-req-rules", "trama-req-ui"]);
  expect(read(".agents/skills/trama-req-ui/SKILL.md")).toMatch(
    /from a phone[^]*## General[^]*360 px[^]*\[screens.md\]/,
  );
  expect(read(".agents/skills/trama-req-ui/screens.md")).toContain("## payment/Declined");
});
