import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderTrace } from "../../cli/render/proof.ts";
import { openProject } from "../../workflow/index.ts";
import { LOAN, loanText } from "../support/compile-files.ts";
import { filesOf, projectWith, tempFolder } from "../support/projects.ts";

const createProject = () =>
  projectWith({
    [LOAN]: loanText(`
      ### Requested (initial)
      - \`member.BORROW\` → Out
      ### Out
      - \`member.RETURN\` → Closed
      ### Closed (final)
    `),
  });

const formatLine = (fields) => JSON.stringify({ machine: "loan", ...fields });
const BORROW = formatLine({ event: "member.BORROW", state: "Out" });
const traceLines = (...lines: string[]) => openProject(createProject()).trace({ log: [lines.join("\n")] });

test.for([
  [{ Event: "member.BORROW" }, "`Event`"],
  [{ type: "BOROW" }, "`type`"],
  [{ evnet: "BORROW" }, "`evnet`"],
  [{ data: { name: "member.BORROW" } }, "`data.name`"],
  [{ event: "member.RETRUN" }, "no Event `member.RETRUN`. Did you mean `member.RETURN`?"],
  [{ event: "RETURN" }, "no Event `loan.RETURN`"],
] as const)("rejects a line with %j", async ([fields, expected]) => {
  const result = await traceLines(BORROW, formatLine({ ...fields, state: "Out" }));
  expect(result).toMatchObject({
    conforms: false,
    badLines: [{ line: 2, message: expect.stringContaining(expected) }],
  });
  expect(renderTrace(result, "-")).toContain("The log does not conform.");
});

test("counts restarts, and skips lines that name no Machine", async () => {
  const result = await traceLines(
    "> shop@1.0.0 test",
    '{"level":30,"msg":"listening"}',
    '{"machine":"web-01","msg":"state machine: loan loaded"}',
    '{"event":"request","state":"CA"}',
    "{ port: 3000 }",
    "7",
    '{"loss": NaN}',
    formatLine({ level: 30, msg: "reset", eventId: 7, state: "Closed" }),
    formatLine({ type: "log", event: null, state: "Requested" }),
    BORROW,
  );
  expect(result).toMatchObject({ conforms: true, lines: { checked: 3, restarts: 2, skipped: 7, bad: 0 } });
  expect(renderTrace(result, "-")).toMatch(/^2 restarts.*\nSkipped 7 lines/m);
});

test.for([
  '{"level":30,"mach',
  '"event":"member.RETURN","state":"Closed"}',
  `app-1 | ${BORROW}`,
  `[${BORROW}]`,
  JSON.stringify({ log: BORROW }),
  "{ machine: 'loan', state: 'Out' }",
  '{"Machine":"loan","state":"Out"}',
  '{"event":"member.RETURN","state":"Closed"}',
  '{"machine":"laon","state":"Out"}',
  '{"machine":"loan"}',
  Buffer.from(BORROW, "utf16le").toString(),
])("rejects the malformed Machine line %j", async (line) => {
  expect(await traceLines(BORROW, line)).toMatchObject({
    conforms: false,
    badLines: [{ line: 2 }],
    lines: { skipped: 0 },
  });
});

test("stores and reports neither unread keys nor the path of a log outside the project", async () => {
  const [root, logDirectory] = [createProject(), tempFolder()];
  const log = join(logDirectory, "app.jsonl");
  const fields = { instance: "7", event: "member.RETURN", state: "Closed" };
  const lines = [
    formatLine({ ...fields, authorization: "SECRET" }),
    formatLine({ type: "SECRET", state: "Out" }),
    '{"token":"SECRET',
  ];
  writeFileSync(log, lines.join("\n"));
  const result = await openProject(root).trace({ log, fileDrifts: true });
  const storedText = Object.values(filesOf(root)).join("\n");
  expect(storedText).toContain(formatLine(fields));
  expect(storedText).toContain("line 1 of `app.jsonl`");
  expect(storedText + JSON.stringify(result)).not.toContain("SECRET");
});

test.for(["utf8", "utf16le"] as const)("reads %s with a byte order mark and CRLF", async (encoding) => {
  const bytes = Buffer.from(`\ufeff${BORROW}\r\n\r\nDone\r\n`, encoding);
  const log = Array.from(bytes, (byte) => Uint8Array.of(byte)) as never;
  expect(await openProject(createProject()).trace({ log })).toMatchObject({
    conforms: true,
    lines: { checked: 1, skipped: 1 },
  });
});

test.for([[undefined], [{}], [{ log: 7 }], [{ log: [{}] }], [{ log: [], fileDrift: true }]])(
  "refuses the SDK input %j",
  async ([input]) => {
    await expect(openProject(createProject()).trace(input as never)).rejects.toMatchObject({
      code: "invalid-input",
    });
  },
);
