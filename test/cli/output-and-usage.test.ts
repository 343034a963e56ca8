import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { LOAN, loanText } from "../support/compile-files.ts";
import { cleanEnv, projectWith, trama, tramaJson } from "../support/projects.ts";

const TITLE = "A\x1b[31m\x1b]0;x\x07\x9b\u202eZ";
const ESCAPED_TITLE = String.raw`A\u001b[31m\u001b]0;x\u0007\u009b\u202eZ`;
const CONTROL_CHARACTER = /[^\P{Cc}\n\t]|\u202e/u;

test("escapes a title in text, JSON and completions, and keeps Trama's colours", async () => {
  const root = projectWith();
  await openProject(root).taskNew({ title: TITLE, refs: ["lending"] });
  const coloured = trama(root, ["task", "show", "T1"], {
    env: { ...cleanEnv, FORCE_COLOR: "1", NO_COLOR: undefined },
  }).stdout;
  expect(coloured).toContain(`\x1b[1m# Task T1 ${ESCAPED_TITLE}`);
  const json = trama(root, ["task", "show", "T1", "--json"]).stdout;
  expect(json).not.toMatch(CONTROL_CHARACTER);
  expect(JSON.parse(json).title).toBe(TITLE);
  expect(trama(root, ["complete", "--", "task", "show", ""]).stdout).toContain(`T1\t${ESCAPED_TITLE}\n`);
});

test("writes no control character to the status report", async () => {
  const root = projectWith();
  trama(root, ["start", "--goal", TITLE, "--perspective", "fde"]);
  await openProject(root).status({ refresh: true });
  const report = readFileSync(join(root, ".trama/local/reports/status.md"), "utf8");
  expect(report).toMatch(/^## A.+Z$/m);
  expect(report).not.toMatch(CONTROL_CHARACTER);
});

test.for([
  ["scxml", "&#8238;"],
  ["mermaid", "#8238;"],
])("escapes an export to %s in that syntax", ([format, expected]) => {
  const root = projectWith({ [LOAN]: loanText("### A\u202eZ (initial)") });
  expect(trama(root, ["export", "--format", format]).stdout).toContain(`A${expected}Z`);
});

test("names the variadic option that consumed an argument", () => {
  const root = projectWith();
  expect(tramaJson(root, "task", "new", "--ref", "lending", "Title")).toMatchObject({
    exitCode: 2,
    error: {
      message: expect.stringMatching(/`title` is missing\. `--ref` .* took `lending` and `Title`/),
      hint: expect.stringContaining("after `--`"),
    },
  });
  expect(tramaJson(root, "knowledge", "add", "--source", "log", "Text").error.message).toContain(
    "`--source`",
  );
  expect(tramaJson(root, "task", "new", "--ref", "a", "--ref", "b").error.message).toBe(
    "`title` is missing.",
  );
  expect(trama(root, ["task", "new", "--ref", "lending", "--", "Title"]).stdout).toContain("Title");
});

test("refuses an `--out` whose extension names another format", () => {
  const root = projectWith();
  expect(tramaJson(root, "diagram", "--out", "x.png")).toMatchObject({
    exitCode: 2,
    error: { hint: "Use `x.svg`." },
  });
  expect(existsSync(join(root, "x.png"))).toBe(false);
});

test("keeps the error message when TRAMA_DEBUG is empty", () => {
  const options = { env: { ...cleanEnv, TRAMA_DEBUG: "" } };
  expect(trama(projectWith(), ["diagram", "--out", ".trama/model/system.md/x.svg"], options).stderr).toMatch(
    /error\[file-system\]: E[A-Z]+/,
  );
});
