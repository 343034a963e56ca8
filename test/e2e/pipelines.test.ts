import { appendFileSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { LOAN } from "../support/compile-files.ts";
import {
  commitAll,
  copyOf,
  example,
  git,
  projectWith,
  tempFolder,
  trama,
  tramaJson,
} from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

const FORMATS = ["text", "json", "sarif", "github", "gitlab"];
const shift = (root: string) =>
  writeFiles(root, { [`.trama/${LOAN}`]: `\n\n${readFileSync(join(root, ".trama", LOAN), "utf8")}` });

function inMonorepo() {
  const top = tempFolder();
  const root = copyOf(join(repository, "examples/flawed"), join(top, "apps/my lib, 100%"));
  commitAll(top);
  return root;
}

test("warnings fail only with --strict", () => {
  const root = example("flawed");
  expect(
    [["analyze"], ["analyze", "--strict"], ["validate"]].map((args) => trama(root, args).status),
  ).toEqual([0, 1, 0]);
  expect(trama(example("shop"), ["analyze", "--strict"]).status).toBe(0);
  expect(new Set(tramaJson(root, "analyze", "card").warnings.map(({ machine }) => machine))).toEqual(
    new Set(["card"]),
  );
});

test("an invalid Model never exits 0, even when its errors are old or elsewhere", () => {
  const root = commitAll(
    projectWith({ [LOAN]: "# Loan\n", "model/lending/fine.md": "# Fine\n## States\n### Due (initial)\n" }),
  );
  for (const args of [["validate"], ["analyze", "fine", "--since", "HEAD"]]) {
    expect(FORMATS.map((format) => trama(root, [...args, "--format", format]).status)).toEqual([
      1, 1, 1, 1, 1,
    ]);
  }
  expect(tramaJson(root, "validate").errors).toMatchObject([
    {
      code: "no-states",
      file: "lending/loan.md",
      path: ".trama/model/lending/loan.md",
      line: 1,
      column: 3,
      endLine: 1,
      endColumn: 7,
    },
  ]);
});

test("--since keeps what is new, wherever lines and files have moved", () => {
  const root = inMonorepo();
  shift(root);
  writeFiles(root, { ".trama/model/cards/feature.md": "# Cards\n" });
  git(root, "mv", ".trama/model/lending/card.md", ".trama/model/cards/card.md");
  expect(tramaJson(root, "analyze", "--since", "HEAD", "--strict")).toMatchObject({
    exitCode: 0,
    warnings: [],
    known: 22,
  });
  appendFileSync(join(root, ".trama", LOAN), "\n### Burnt (final)\n");
  expect(tramaJson(root, "analyze", "--since", "main", "--strict")).toMatchObject({
    exitCode: 1,
    warnings: [{ subject: "loan/Burnt" }],
  });
  expect(git(root, "status", "--porcelain")).not.toContain("local");
});

test("--since names a revision or a repository that is not there", () => {
  expect(tramaJson(inMonorepo(), "analyze", "--since=--output=x").error.code).toBe("unknown-revision");
  expect(tramaJson(example("shop"), "analyze", "--since", "HEAD").error.code).toBe("git-failed");
});

test("SARIF fits its schema, with addresses from the repository's root and fingerprints that survive a move", () => {
  const root = inMonorepo();
  const sarif = () => JSON.parse(trama(root, ["analyze", "--format", "sarif"]).stdout);
  const report = sarif();
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
  expect([ajv.validate(schema, report), ajv.errors]).toEqual([true, null]);
  expect(report.runs[0].results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "apps/my%20lib%2C%20100%25/.trama/model/actors/member.md" },
    region: { startLine: 13, startColumn: 5, endLine: 13, endColumn: 13 },
  });
  const prints = ({ runs }) =>
    runs[0].results.map(({ partialFingerprints }) => partialFingerprints["trama/v1"]);
  shift(root);
  expect(prints(sarif())).toEqual(prints(report));
  expect(new Set(prints(report)).size).toBe(22);
});

test("GitHub annotations are escaped, with errors first", () => {
  const root = inMonorepo();
  writeFiles(root, {
    ".trama/model/lending/z.md": "# Z\n## States\n### A (initial)\n- `member.PAY` → 100%0A\n",
  });
  expect(trama(root, ["analyze", "--format", "github"]).stdout.split("\n")[0]).toBe(
    "::error file=apps/my lib%2C 100%25/.trama/model/lending/z.md,line=4,endLine=4,col=18,endColumn=24,title=unknown-state::" +
      "Machine `z` has no State named `100%250A`. Add a heading for it, or name a State that exists.",
  );
});

test("the GitLab report has what Code Quality needs", () => {
  expect(JSON.parse(trama(inMonorepo(), ["analyze", "--format", "gitlab"]).stdout)[0]).toEqual({
    description: expect.stringContaining("member.COMPLAIN"),
    check_name: "unreceived-event",
    fingerprint: expect.stringMatching(/^[0-9a-f]{32}$/),
    severity: "minor",
    location: { path: "apps/my lib, 100%/.trama/model/actors/member.md", lines: { begin: 13 } },
  });
  expect(trama(example("shop"), ["analyze", "--format", "gitlab"]).stdout).toBe("[]\n");
});
