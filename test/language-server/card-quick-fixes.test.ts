import { expect, test } from "vitest";
import { openEditor } from "../support/editor.ts";
import { applyEdits } from "../support/language-client.ts";

const TASK_PATH = ".trama/tasks/aaaa1111-card.md";

test("a near miss of a card's key or value has a quick fix", async () => {
  const { edit, request } = await openEditor();
  for (const field of ["status: done", "column: Done"]) {
    const text = `---\n${field}\n---\n# A Task\n`;
    await edit(TASK_PATH, text);
    const [action] = await request("codeAction", TASK_PATH, {
      range: { start: { line: 1, character: 0 }, end: { line: 1, character: 0 } },
      context: { diagnostics: [] },
    });
    const [edits] = Object.values(action.edit.changes);
    expect(applyEdits(text, edits)).toBe("---\ncolumn: done\n---\n# A Task\n");
  }
});
