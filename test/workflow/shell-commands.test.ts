import { expect, test } from "vitest";
import { splitShellCommands } from "../../workflow/hooks/shell-commands.ts";

test.each([
  ["a long here-document", `cat > notes.md <<'END'\n${"A line of text.\n".repeat(5000)}END`],
  ["an empty here-document", "cat <<END\nEND"],
  ["many commands", "touch file.txt\n".repeat(5000)],
  ["one long line", `echo ${"word ".repeat(20_000)}`],
])("finds the command after %s", (_, prefix) =>
  expect(splitShellCommands(`${prefix}\ntrama proposal approve P1`).at(-1)).toEqual([
    "trama",
    "proposal",
    "approve",
    "P1",
  ]),
);
