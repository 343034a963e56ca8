import { expect, test } from "vitest";
import { openEditor } from "../support/editor.ts";
import { applyEdits } from "../support/language-client.ts";

const GIFT = ".trama/model/checkout/gift.md";
const HEAD = "# Gift\n\n## States\n\n### A (initial)\n\n- `customer.CANCEL` → B\n";

test.each([
  ["Create the State B", "", "\n### B\n"],
  ["Create the State B", "\n~~~~js\nlet a\n", "\n~~~~js\nlet a\n~~~~\n\n### B\n"],
  ["Create the State B", "\n<!-- open\n", "\n<!-- open\n-->\n\n### B\n"],
  [
    "Ignore dead-end here, with a reason",
    "\n### B <!-- open\n\nmore -->\n",
    "\n### B <!-- open\n\nmore -->\n\n<!-- trama-ignore dead-end: say why -->\n",
  ],
])(
  "%s, on %j, writes outside fences and comments, with the file's line ending",
  async (title, before, after) => {
    const { edit, request } = await openEditor();
    for (const ending of ["\n", "\r\n"]) {
      const text = (HEAD + before).replaceAll("\n", ending);
      await edit(GIFT, text);
      const actions = await request("codeAction", GIFT, {
        range: { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } },
        context: { diagnostics: [] },
      });
      const [edits] = Object.values(actions.find((action) => action.title === title).edit.changes);
      expect(applyEdits(text, edits)).toBe((HEAD + after).replaceAll("\n", ending));
    }
  },
);

test("applies the fix that a near miss carries, and does not format a file past a limit", async () => {
  const { edit, request, messages } = await openEditor();
  const createText = (item: string) => `${HEAD}${item}\n\n### B (final)\n\n## Events\n\n### SENT\n`;
  for (const [before, after] of [
    ["- COLLECT -> A", "- `customer.COLLECT` → A"],
    ["\n| On | To |\n| - | - |\n| `customer.COLLECT` | A |", "- `customer.COLLECT` → A"],
    ["  - emit: `SENT`", "  emits `SENT`"],
  ]) {
    const [text, expectedText] = [before, after].map((item) => createText(item).replaceAll("\n", "\r\n"));
    await edit(GIFT, text);
    const actions = await request("codeAction", GIFT, {
      range: { start: { line: 7, character: 0 }, end: { line: 10, character: 0 } },
      context: { diagnostics: [] },
    });
    const [edits] = Object.values(actions.find(({ isPreferred }) => isPreferred).edit.changes);
    expect(applyEdits(text, edits)).toBe(expectedText);
  }

  await edit(GIFT, createText(`\n${"[".repeat(40_000)}`));
  expect([await request("formatting", GIFT, { options: {} }), messages]).toEqual([
    [],
    [expect.stringContaining("1,000 markup characters")],
  ]);
});
