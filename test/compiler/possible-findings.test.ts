import { describe, expect, test } from "vitest";
import { isPossible, traceLines } from "../../compiler/reports/trace-lines.ts";
import { findingsOf } from "../../compiler/verify/findings.ts";
import { compileFiles, LOAN, loanText } from "../support/compile-files.ts";

const FINE = "model/lending/fine.md";
const RULE = "- never `loan/Closed` and `fine/Owed`";
const COMMENT = "<!-- trama-ignore violated: the card is always valid -->";

const createFiles = (fineExits: string, rules = RULE) => ({
  "model/system.md": `# Library\n\n${rules}\n`,
  [LOAN]: loanText(
    "### Out (initial)\n- `member.RETURN` → Closed: emits `ENDED`.\n### Closed (final)\n## Events\n### ENDED",
  ),
  [FINE]: loanText(`### Owed (initial)\n${fineExits}\n### Paid (final)`),
});
const CONDITIONAL_EXIT = "- `loan.ENDED` → Paid: if the card is valid.";

function verifyFiles(files, maxStates = 1000) {
  const { model, errors } = compileFiles(files);
  expect(errors).toEqual([]);
  const result = findingsOf(model, { maxStates });
  const labels = result.findings.map(
    ({ code, trace = [] }) => `${isPossible(trace) ? "possible " : ""}${code}`,
  );
  return { ...result, labels };
}

test("a Machine that stays put violates a rule and gets stuck, and does not lose the Event", () => {
  const { labels, findings } = verifyFiles(createFiles(CONDITIONAL_EXIT));
  expect(labels).toEqual(["possible violated", "possible stuck"]);
  expect(traceLines(findings[0].trace).at(-1)).toBe(
    "   fine: stays in Owed on loan.ENDED (not taken: if the card is valid.)",
  );
  expect(findings[0].hint).toContain("If `fine` never stays in `Owed` on `loan.ENDED`");
});

test.for([
  "- `loan.ENDED` → Paid: always; the card is charged.",
  `${CONDITIONAL_EXIT}\n- \`loan.ENDED\` → Paid: otherwise`,
])("%j does not stay put", (exits) => expect(verifyFiles(createFiles(exits)).labels).toEqual([]));

test("a certain finding shows its shortest trace without prose, although a shorter one has prose", () => {
  const { labels, findings } = verifyFiles({
    ...createFiles(""),
    [LOAN]: loanText(`
      ### Out (initial)
      - \`member.RETURN\` → Closed: if it is whole.
      - \`member.BORROW\` → Late
      ### Late
      - \`member.WITHDRAW\` → Closed
      ### Closed (final)
    `),
  });
  expect([labels, findings[0].trace.map(({ event }) => event)]).toEqual([
    ["violated"],
    ["member.BORROW", "member.WITHDRAW"],
  ]);
});

test.for([
  ["if it fails; emits A", "possible livelock"],
  ["always; emits A", "livelock"],
])("a loop through %j is a %s", ([prose, label]) =>
  expect(
    verifyFiles({
      [LOAN]: loanText(
        `### Out (initial)\n- \`member.BORROW\` → Out: emits A\n- \`A\` → Out: ${prose}\n## Events\n### A`,
      ),
    }).labels,
  ).toEqual([label]),
);

describe("`trama-ignore violated`", () => {
  test.for([
    `${RULE}\n${COMMENT}`,
    `${RULE}\n  ${COMMENT}`,
    `${RULE}: why.\n\n  ${COMMENT}`,
    `${RULE}: why. ${COMMENT}`,
  ])("silences the possible violation of %j", (rules) => {
    const files = createFiles(CONDITIONAL_EXIT, rules);
    expect(verifyFiles(files)).toMatchObject({
      labels: ["possible stuck"],
      silencedViolations: [{ subject: RULE.slice(2) }],
    });
    expect(
      compileFiles(files)
        .warnings()
        .filter(({ path }) => path === "model/system.md"),
    ).toEqual([]);
  });

  test("does not silence a certain violation", () =>
    expect(verifyFiles(createFiles("- `member.WITHDRAW` → Paid", `${RULE}\n${COMMENT}`))).toMatchObject({
      labels: ["violated", "unused-ignore"],
      silencedViolations: [],
    }));

  test.for([
    `${COMMENT}\n${RULE}`,
    `${RULE}\n- never \`loan/Out\` and \`fine/Paid\`\n${COMMENT}`,
    `${RULE}\n- never \`loan/Out\` or \`fine/Paid\`\n${COMMENT}`,
  ])("does not silence another rule in %j", (rules) =>
    expect(verifyFiles(createFiles(CONDITIONAL_EXIT, rules)).labels).toEqual([
      "possible violated",
      "possible stuck",
      "unused-ignore",
    ]),
  );
});
