import { join } from "node:path";
import { execa, execaSync } from "execa";
import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { withLatestIds } from "../support/latest-id.ts";
import { cleanEnv, filesOf, pathWithTrama, tempFolder, tramaJson } from "../support/projects.ts";

test.for(Object.entries(filesOf(join(repository, "docs/tutorials"))))(
  "the commands of %s run in order, and print what it says",
  ([, text]) => {
    const cwd = tempFolder();
    const env = { ...cleanEnv, PATH: pathWithTrama() };
    const script = [...text.matchAll(/```sh\n([^]*?)```/g)].map(([, block]) => block).join("");
    const commands = [...script.matchAll(/(.*<<'JSON'\n[^]*?\nJSON|.+?)(?: +# (.*))?$/gm)];
    expect(commands.length).toBeGreaterThan(15);
    for (const [, command, printed = ""] of commands)
      expect(execaSync("sh", ["-c", withLatestIds(cwd, command)], { cwd, env }).stdout).toContain(printed);
  },
);

test("a terminal asks for the perspective with the arrow keys", async () => {
  const cwd = tempFolder();
  const terminal = execa(
    "script",
    ["-qec", "stty cols 100 rows 30; trama start --goal Import", "/dev/null"],
    { cwd, env: { ...cleanEnv, PATH: pathWithTrama() } },
  );
  let hasAnswered = false;
  terminal.stdout.on("data", (text) => {
    if (!hasAnswered && (hasAnswered = String(text).includes("Mixed"))) terminal.stdin.write("\x1b[B\r");
  });
  await terminal;
  expect(tramaJson(cwd, "resume")).toMatchObject({ perspective: "fde", perspectiveSource: "chosen" });
});
