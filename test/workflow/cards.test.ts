import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { slugOf } from "../../workflow/cards/card.ts";
import { editFields, newCardText, readCard } from "../../workflow/cards/card-format.ts";
import { shopOnMission, STEP_OUTPUTS } from "../support/missions.ts";
import { filesOf, tempFolder } from "../support/projects.ts";
import { scrambledText, SEEDED } from "../support/random-machines.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const taskText = (yaml: string) => `---\n${yaml}\n---\n# A Task\n`;

describe("an edit", () => {
  const HAND_MADE = [
    "---",
    "# Mine",
    "owner:   'Ann'   # odd spacing",
    "column: todo # for now",
    "refs:",
    "    # why",
    "    - order # this one",
    "extra: {a: [1,2]}",
    "---",
    "",
    "# Title",
    "Prose  ",
    "",
  ].join("\n");

  test.each([
    ["LF", (text) => text],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a comment above it", (text) => `<!-- markdownlint-disable -->\n${text}`],
    ["a BOM", (text) => `\ufeff${text}`],
    ["mixed line endings", (text) => text.replace("Prose  \n", "Prose  \r\n")],
  ])("changes no byte but its field, with %s", async (_, save) => {
    const { root, trama, read } = openShop();
    writeFiles(root, { ".trama/tasks/abcdefgh-x.md": save(HAND_MADE) });
    await trama.taskMove({ id: "abcdefgh", column: "doing" });
    expect(read(".trama/tasks/abcdefgh-x.md")).toBe(save(HAND_MADE.replace("todo", "doing")));
  });

  test("keeps the comments inside a list that it extends", () =>
    expect(editFields(HAND_MADE, { refs: ["order", "cart"] })).toContain(
      "refs:\n  # why\n  - order # this one\n  - cart\nextra: {a: [1,2]}\n",
    ));

  test("gives a card without front matter some", () =>
    expect(editFields("# T\n", { status: "draft" })).toBe("---\nstatus: draft\n---\n# T\n"));

  test.each(["{column: todo}", "column: &c todo\nother: *c"])(
    "is refused when %j cannot change alone",
    (yaml) => expect(editFields(taskText(yaml), { column: "done" })).toBeUndefined(),
  );

  test("stores any text as that text, for us and for any YAML reader", async () => {
    const text = fc.oneof(
      fc.string({ unit: "grapheme", minLength: 1 }),
      fc.constantFrom("0012", "1e345678", "null", "true", "a: b", "- x", "# c", "one\n---\ntwo", " x "),
      scrambledText,
    );
    await fc.assert(
      fc.property(text, text, text, (first, second, ref) => {
        fc.pre(!/[\r\u00a0\u2007\u202f]/.test(first + second + ref));
        const card = editFields(
          newCardText({ unchanged: first, refs: [first], column: "todo" }, "T", "Body"),
          { unchanged: second, refs: [first, ref] },
        );
        expect(readCard("task", card)).toMatchObject({
          title: "T",
          fields: { unchanged: second, refs: [first, ref] },
        });
        expect(parse(card.slice(4, card.lastIndexOf("---\n# T")))).toEqual({
          unchanged: second,
          refs: [first, ref],
          column: "todo",
        });
      }),
      SEEDED,
    );
  });
});

test("any text reads as a card or as a fault", () =>
  fc.assert(
    fc.property(fc.constantFrom("task", "drift", "proposal", "history"), scrambledText, (kind, text) => {
      expect(Object.keys(readCard(kind, `---\nrefs: ${text}\n---\n${text}`))[0]).toMatch(/^(title|fault)$/);
    }),
    SEEDED,
  ));

test("a damaged card of any kind is read or named, and breaks no answer", { timeout: 60_000 }, async () => {
  const { root, trama, assessed, addTask, propose } = await shopOnMission();
  await assessed("Holds", "met", { refs: ["order"] });
  await trama.missionLinkProposal({ id: await propose({ [ORDER]: ["One purchase", "A purchase"] }) });
  await trama.taskMove({ id: await addTask("cart"), column: "done" });
  await trama.historyAdd({ title: "Carts", summary: "Done.", tasks: ["T1"] });
  await trama.driftNew(DRIFT);
  await trama.knowledgeAdd({ text: "Tea keeps", sources: ["a tin"] });
  await trama.readinessAssess({ status: "preparing", gaps: ["Figures"] });
  await trama.missionDefineSubmit(STEP_OUTPUTS[0]);
  const cards = Object.entries(filesOf(root)).filter(
    ([path, text]) => /^\.trama\/(?!model|requirements)/.test(path) && text.startsWith("---"),
  );
  const values = [
    "",
    "null",
    "[]",
    "{}",
    "[[1]]",
    "-1",
    "true",
    "x",
    "'",
    "*a",
    "__proto__",
    "../..",
    "2026-13-45",
    "[{a: b}]",
  ];
  await fc.assert(
    fc.property(
      fc.constantFrom(...cards),
      fc.nat(),
      fc.constantFrom(...values),
      async ([path, text], at, value) => {
        const lines = text.split("\n");
        writeFiles(root, {
          [path]: lines
            .with(at % lines.length, lines[at % lines.length].replace(/(?<=: |- |^(?!.*(?:: |- ))).*/, value))
            .join("\n"),
        });
        const answers = [
          trama.board(),
          trama.analyze(),
          trama.resume(),
          trama.historyList(),
          trama.proposalShow({ id: "P1" }),
          trama.driftShow({ id: "D1" }),
        ];
        for (const answer of await Promise.allSettled(answers))
          if (answer.status === "rejected" && answer.reason.name !== "Refusal") throw answer.reason;
        writeFiles(root, { [path]: text });
      },
    ),
    { ...SEEDED, numRuns: 250 },
  );
  expect((await trama.resume()).outcome).toBe("verified");
});

test.each([
  ["Crème brûlée: 2× ", "creme-brulee-2"],
  ["退货", "untitled"],
  ["../../x", "x"],
  [`${"a".repeat(39)} b`, "a".repeat(39)],
])("the slug of %j is %j", (title, slug) => expect(slugOf(title)).toBe(slug));

test("a card is found by any of its names, and numbered cards come first", async () => {
  const { root, trama, refused } = openShop();
  writeFiles(join(root, ".trama/tasks"), {
    "abcd1234-new.md": taskText("created: 2026-01-02T00:00:00Z\ndrift: 7"),
    "abxy1234-older.md": taskText("created: 2026-01-01T00:00:00Z"),
    "0012-old.md": taskText("technical: true"),
    "10003-later.md": taskText("technical: true"),
    "../drifts/0007-d.md": "---\nstatus: resolved\n---\n# D\n",
  });
  expect((await trama.taskList()).tasks).toMatchObject([
    { id: "0012", number: "T1" },
    { id: "10003" },
    { id: "abxy1234" },
    { id: "abcd1234", drift: "0007" },
  ]);
  for (const id of ["12", "0012", "t1", "0012-old.md", ".trama/tasks/0012-old.md"])
    expect((await trama.taskShow({ id })).id).toBe("0012");
  expect((await trama.taskShow({ id: "abc" })).id).toBe("abcd1234");
  await refused("ambiguous-card", () => trama.taskShow({ id: "ab" }));
  await refused("unknown-task", () => trama.taskShow({ id: "100" }));
});

test("a short number is never handed out twice, nor written into a shared file", async () => {
  const { root, trama, addTask, refused } = openShop();
  await addTask("order");
  await trama.taskDelete({ id: "T1" });
  expect(await trama.taskNew({ title: "Next", refs: ["cart"] })).toMatchObject({ number: "T2" });
  await refused("unknown-task", () => trama.taskShow({ id: "T1" }));
  expect(JSON.stringify(filesOf(root))).not.toMatch(/\bT2\b/);
});

test("where nothing can be written, cards show their IDs", async () => {
  const { root, trama, addTask } = openShop();
  const id = await addTask("order");
  rmSync(join(root, ".trama/local"), { recursive: true });
  writeFiles(root, { ".trama/local": "in the way" });
  expect((await trama.taskList()).tasks).toMatchObject([{ id, number: null }]);
});

test("a broken card is named and hides no other", async () => {
  const { root, trama, addTask, refused } = openShop();
  const id = await addTask("order");
  writeFiles(join(root, ".trama/tasks"), {
    "aaaaaaaa-yaml.md": taskText("refs: [a"),
    "bbbbbbbb-column.md": taskText("column: later"),
    "cccccccc-bytes.md": Buffer.from([0xff, 0xfe]),
    "dddddddd-empty.md": "",
    "eeeeeeee-case.md": taskText("Column: done"),
    "ffffffff-merge.md": `${taskText("column: todo")}${"<".repeat(7)} HEAD\n`,
    "gggggggg-late.md": `Note\n${taskText("column: done")}`,
    "notes.md": "# Notes",
    "zzzzzzzz-one.md": taskText("technical: true"),
    "zzzzzzzz-two.md": taskText("technical: true"),
  });
  const { tasks, broken } = await trama.taskList();
  expect(tasks).toMatchObject([{ id }]);
  expect(broken.map(({ code }) => code)).toEqual([
    ...Array(8).fill("broken-card"),
    "duplicate-card",
    "duplicate-card",
  ]);
  expect(broken[1].message).toBe("`column` must be `todo`, `doing` or `done`.");
  await refused("broken-card", () => trama.taskMove({ id: "bbbbbbbb", column: "done" }));
  await refused("duplicate-card", () => trama.taskDelete({ id: "zzzzzzzz" }));
  expect(await trama.validate()).toMatchObject({
    valid: false,
    errors: { length: 2 },
    warnings: { length: 8 },
  });
});

describe("nothing outside the project is touched", () => {
  test.each([
    "../../../x.md",
    "/etc/x.md",
    "C:\\x.md",
    "a/../../x.md",
    "requirements/../../x.md",
    ".git/config",
  ])("by the argument %s", async (path) => {
    const { trama, draft, refused } = openShop();
    const id = await draft({});
    await refused("invalid-path", () => trama.proposalEdit({ id, path }));
    await refused("invalid-path", () => trama.proposalDelete({ id, path }));
  });

  test.each([
    ["delete: []", "delete: [../../../x]"],
    ["base:\n", "base:\n  ../../x: new\n"],
  ])("by a path in a card", async (from, to) => {
    const { trama, propose, change, refused } = openShop();
    const id = await propose({ [ORDER]: ["One purchase", "A purchase"] });
    change((await trama.proposalShow({ id })).path, [from, to]);
    await refused("broken-card", () => trama.proposalApprove({ id }));
  });

  test("through a link", async () => {
    const { root, trama, draft, refused } = openShop();
    const outside = tempFolder();
    writeFiles(outside, { "secret.md": "# Secret\n" });
    symlinkSync(outside, join(root, ".trama/drifts"));
    await refused("outside-project", () => trama.driftNew(DRIFT));

    const id = await draft({});
    const { path } = await trama.proposalEdit({ id, path: "system.md" });
    rmSync(join(root, path));
    symlinkSync(join(outside, "secret.md"), join(root, path));
    await refused("invalid-model", () => trama.proposalSubmit({ id }));
    expect(JSON.stringify(await trama.proposalShow({ id }))).not.toContain("Secret");
    await refused("outside-project", () => trama.skillsUpdate({ skillsDir: "../skills" }));
    expect(filesOf(outside)).toEqual({ "secret.md": "# Secret\n" });
  });
});

test("an open card that refers to what is gone gets a warning at the reference", async () => {
  const { root, trama, addTask, change } = openShop();
  const [open, done] = [await addTask("order/Draft"), await addTask("order/Draft")];
  await trama.taskMove({ id: done, column: "done" });
  writeFiles(root, {
    ".trama/specs.yaml": "db: sqlite\n",
    ".trama/tasks/aaaaaaaa-x.md": taskText("technical: true\nrefs: ['specs#db']"),
  });
  change(`.trama/model/${ORDER}`, ["### Draft", "### Drafts"]);
  expect((await trama.analyze()).warnings).toMatchObject([
    { kind: "dangling-ref", subject: open, line: 5, column: 5, hint: "Did you mean `order/Drafts`?" },
  ]);
});
