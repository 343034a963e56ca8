import { expect, test } from "vitest";
import { formatFile } from "../../compiler/format-file.ts";
import { findExceededLimit } from "../../language/format-limits.ts";
import { BASE_FILES } from "../support/compile-files.ts";
import { openShop } from "../support/shop.ts";
import { writeFiles } from "../support/write-files.ts";

const SYSTEM = "model/system.md";

test.each([
  ["brackets", "[".repeat(40_000), "The block at line 3 has more than 1,000 markup characters"],
  [
    "brackets on many lines",
    "a]\n".repeat(1001),
    "The block at line 3 has more than 1,000 markup characters",
  ],
  ["numbered lines in a paragraph", `a\n${"2. [\n".repeat(1001)}`, "1,000 markup characters"],
  ["rows without a delimiter row", "| [ |\n".repeat(1001), "1,000 markup characters"],
  ["nested emphasis", `${"*a ".repeat(600)}${"a* ".repeat(600)}`, "1,000 markup characters"],
  ["nested block quotes", `${"> ".repeat(1000)}x`, "Line 3 opens more than 32 levels"],
  ["nested list items", `${"- 1. ".repeat(17)}x`, "Line 3 opens more than 32 levels"],
  ["indentation", `${" ".repeat(201)}- x`, "Line 3 is indented by more than 200 columns"],
  ["many block quotes", "> a\n\n".repeat(2001), "more than 2,000 lists, block quotes"],
  ["many nested lists", "- a\n  - b\n".repeat(1001), "more than 2,000 lists, block quotes"],
  ["many setext headings", "a\n---\n\n".repeat(2001), "more than 2,000 lists, block quotes"],
  ["unclosed Liquid tags", "{{ a\n\n".repeat(21), "more than 20 lines with an unclosed"],
  ["a long paragraph", "word\n".repeat(10_001), "The block at line 3 has more than 50,000 characters"],
  ["a long file", "word\n\n".repeat(90_000), "The file has more than 500,000 characters"],
])("formatFile skips a file with %s and names the limit", async (_name, body, reason) =>
  expect(await formatFile(SYSTEM, `# Library\n\n${body}\n`, {})).toEqual({
    reason: expect.stringContaining(reason),
  }),
);

test.each([
  ["a list of links", "- [a](b) **c**\n".repeat(2000)],
  ["a numbered list of links", "7. [a](b) **c**\n".repeat(2000)],
  ["a table of links", `| a | b |\n| - | - |\n${"| [a](b) | **c** |\n".repeat(2000)}`],
  ["a long list with wrapped items", "- a\n  b\n\n".repeat(3000)],
  ["Event names", "FELL_DUE ".repeat(2000)],
  ["a thematic break", "- ".repeat(40)],
])("%s is within the limits", (_name, body) => expect(findExceededLimit(body)).toBeUndefined());

test("format names a skipped file and formats the others", async () => {
  const { root, trama } = openShop();
  writeFiles(root, {
    [`.trama/${SYSTEM}`]: `${BASE_FILES[SYSTEM]}\n${"> ".repeat(1000)}x\n`,
    ".trama/model/checkout/feature.md": "#   Checkout\n",
  });
  expect(await trama.format({})).toMatchObject({
    changed: [".trama/model/checkout/feature.md"],
    skipped: [{ path: `.trama/${SYSTEM}`, reason: expect.stringContaining("32 levels") }],
  });
});
