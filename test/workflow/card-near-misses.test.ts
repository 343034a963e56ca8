import { describe, expect, test } from "vitest";
import { Lines } from "../../language/text-edits.ts";
import { editFields, readCard } from "../../workflow/cards/card-format.ts";
import { openShop, ORDER } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const createCardText = (yaml: string) => `---\n${yaml}\n---\n# A card\n`;

/** The card's directory, its front matter, the text that is reported, and the suggested replacement. */
const NEAR_MISSES = [
  ["tasks", "status: done", "status", "column"],
  ["tasks", "State: doing", "State", "column"],
  ["tasks", "column: todo\nstatus: done", "status", null],
  ["tasks", "done: true", "done", null],
  ["tasks", "colunm: done", "colunm", "column"],
  ["tasks", "Column: done", "Column", "column"],
  ["tasks", "technical: true\ncolumn: Done", "Done", "done"],
  ["tasks", "column: to do", "to do", "todo"],
  ["tasks", "column: in-progress", "in-progress", "doing"],
  ["tasks", "column: later", "later", null],
  ["tasks", "ref: order", "ref", "refs"],
  ["tasks", "references:\n  - order", "references", "refs"],
  ["tasks", "refs: order, cart", "order, cart", "[order, cart]"],
  ["tasks", "refs:\n  -order\n  -cart", "-order\n  -cart", "[order, cart]"],
  ["tasks", "requires: [aaaa1111]", "requires", null],
  ["tasks", "depends_on: aaaa1111", "depends_on", null],
  ["tasks", "blocked-by: aaaa1111", "blocked-by", null],
  ["tasks", "tecnical: true", "tecnical", "technical"],
  ["tasks", "technical: flase", "flase", "false"],
  ["tasks", "technical: off", "off", "false"],
  ["tasks", "by_developer: true", "by_developer", "byDeveloper"],
  ["tasks", "created: yesterday", "yesterday", null],
  ["drifts", "state: resolved", "state", "status"],
  ["drifts", "status: closed", "closed", "resolved"],
  ["drifts", "critcal: true", "critcal", "critical"],
  ["drifts", "severity: high", "severity", null],
  ["drifts", "resolution: fix code", "fix code", "fix-code"],
  ["drifts", "option: two", "two", null],
  ["history", "sumary: Done.", "sumary", "summary"],
  ["history", "task: aaaa1111", "task", "tasks"],
  ["knowledge", "source: a survey", "source", "sources"],
];

describe.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("with %s", (_, lineEnding) => {
  test("each near miss gets one warning at its location, and no such Task is runnable", async () => {
    const { root, trama, read } = openShop();
    const paths = NEAR_MISSES.map(([directory, yaml], index) => {
      const path = `.trama/${directory}/x${String(index).padStart(7, "0")}-card.md`;
      writeFiles(root, { [path]: createCardText(yaml).replaceAll("\n", lineEnding) });
      return path;
    });
    const { warnings } = await trama.validate();
    const actualRows = paths.map((path, index) => [
      ...NEAR_MISSES[index].slice(0, 2),
      ...warnings
        .filter((warning) => warning.path === path)
        .flatMap((warning) => [
          new Lines(read(path)).slice(warning).replaceAll("\r", ""),
          warning.suggestion,
        ]),
    ]);
    expect(actualRows).toEqual(NEAR_MISSES);

    const { batch, waiting } = await trama.taskNext({ batch: true });
    expect(batch).toEqual([]);
    expect(new Set(waiting.map(({ reason }) => reason))).toEqual(new Set(["invalid-card"]));
  });
});

test("a Task is withheld for its own near miss until that is corrected", async () => {
  const { root, trama, agent, change, addTask, refused } = openShop();
  const path = ".trama/tasks/aaaa1111-card.md";
  writeFiles(root, { [path]: createCardText("ref: order") });
  const otherId = await addTask("cart");
  expect((await trama.taskNext({ batch: true })).batch).toMatchObject([{ id: otherId }]);
  expect(await trama.taskShow({ id: "aaaa1111" })).toMatchObject({ cardError: { path, line: 2 } });
  await refused("task-blocked", () => agent("a").taskMove({ id: "aaaa1111", column: "doing" }));
  change(path, ["ref:", "refs:"]);
  expect((await trama.taskNext({ batch: true })).batch).toHaveLength(2);
});

test("a Proposal with a near miss cannot be approved", async () => {
  const { trama, propose, change, refused } = openShop();
  const id = await propose({ [ORDER]: ["One purchase", "A purchase"] });
  change((await trama.proposalShow({ id })).path, ["status: open", "staus: rejected"]);
  await refused("ignored-field", () => trama.proposalApprove({ id }));
});

test.each(["column: done\n# A card\n", "# A card\n\nrefs: order\n", '+++\ncolumn = "done"\n+++\n# A card\n'])(
  "reports the field outside front matter in %j",
  (text) =>
    expect(readCard("task", text)).toMatchObject({
      ignoredFields: [{ message: expect.stringContaining("outside front") }],
    }),
);

test.each([
  ["task", "owner: Ann\ntags: [a]\npriority: 1\ntitle: A\ndue: Friday\nid: 7\nupdated: 2026-01-01"],
  ["task", "refs: order\ntechnical: no\ncolumn:\nagent: False\ndrift: null"],
  ["task", 'refs:\n  - "order/Paid, not shipped"'],
  ["drift", "status: resolved\nresolution: unified\nunifiedInto: abcd1234\njob: abc\noption: null"],
  ["proposal", "kind: experiment\nauthor: Ann"],
])("the %s fields %j get no warning", (kind, yaml) =>
  expect(Object.keys(readCard(kind, createCardText(yaml)))).toEqual(["title", "fields"]),
);

test.each([
  ["CR line endings", (text) => text.replaceAll("\n", "\r")],
  ["non-breaking spaces", (text) => text.replaceAll(" ", "\u00a0")],
])("a card with %s is read and edited like a clean one", (_, convert) => {
  const text = convert(createCardText("column: doing\nrefs:\n  - order\n  - cart"));
  const expected = (column) => ({ title: "A card", fields: { column, refs: ["order", "cart"] } });
  expect(readCard("task", text)).toMatchObject(expected("doing"));
  expect(readCard("task", editFields(text, { column: "done" }))).toMatchObject(expected("done"));
});
