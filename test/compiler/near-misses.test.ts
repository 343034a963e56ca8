import { describe, expect, test } from "vitest";
import { resolve } from "../../compiler/resolve.ts";
import { Lines } from "../../language/text-edits.ts";
import { compileFiles, LOAN } from "../support/compile-files.ts";

const SYSTEM = "model/system.md";
const FRAGMENT = "requirements/ui.md";
const FLOW_CODES = /^(?:unreachable-state|unreceived-event|dead-end|trap|never-emitted|starved-state)$/;

/** The files of a valid project; each parameter is the text of one slot. */
const createFiles = ({
  intro = "One book.",
  heading = "### Out (initial)",
  item = "- `member.RETURN` → Closed",
  finalHeading = "### Closed (final)",
  eventHeading = "### ENDED",
  rule = "Prose.",
  section = "## loan/Out",
}) => ({
  [LOAN]: `# Loan\n\n${intro}\n\n## States\n\n${heading}\n\n- \`member.BORROW\` → On hold\n${item}\n\n### On hold\n\n- \`member.WITHDRAW\` → Closed\n\n${finalHeading}\n\n## Events\n\n${eventHeading}\n\n### FELL_DUE\n`,
  [SYSTEM]: `# Library\n\n${rule}\n`,
  [FRAGMENT]: `---\ndescription: Use for screens.\n---\n\n# UI\n\n## General\n\nFast.\n\n${section}\n\nShow the date.\n`,
});

function listDiagnostics(files) {
  const { errors, warnings } = compileFiles(files);
  return [...errors, ...warnings()].filter(({ code }) => !FLOW_CODES.test(code));
}

function applyFix(files, { path, range, suggestion, fix }) {
  expect(fix ?? suggestion, "fix or suggestion").toBeDefined();
  return { ...files, [path]: new Lines(files[path]).apply(fix?.edits ?? [{ range, text: suggestion }]) };
}

/** Returns the diagnostic `code` on one of the lines that `text` has in `slot`. */
function expectDiagnostic(slot, text, code) {
  const files = createFiles({ [slot]: text });
  const [path, template] = Object.entries(createFiles({ [slot]: "\0" })).find(([, content]) =>
    content.includes("\0"),
  );
  const firstLine = template.split("\n").indexOf("\0") + 1;
  const diagnostics = listDiagnostics(files).filter(
    ({ range, ...diagnostic }) =>
      diagnostic.path === path && range.line >= firstLine && range.line < firstLine + text.split("\n").length,
  );
  expect(diagnostics.map((diagnostic) => diagnostic.code)).toEqual([code]);
  return diagnostics[0];
}

function expectFix(slot, text, code, expectedText) {
  const fixedFiles = applyFix(createFiles({ [slot]: text }), expectDiagnostic(slot, text, code));
  expect(fixedFiles).toEqual(createFiles({ [slot]: expectedText }));
  expect(listDiagnostics(fixedFiles)).toEqual([]);
}

describe("a Transition", () => {
  const CANONICAL = "- `member.RETURN` → Closed";

  test.each([
    ["- On `member.RETURN` → Closed"],
    ["- When `member.RETURN` -> Closed."],
    ["- RETURN -> Closed"],
    ["- member.RETURN → Closed"],
    ["member.RETURN --> Closed"],
    ["- member.return → closed"],
    ["'member.RETURN' → Closed"],
    ['- "member.RETURN" => "Closed"'],
    ["- “member.RETURN” ⇒ Closed"],
    ["- [member.RETURN] → Closed"],
    ["- **member.RETURN** → **Closed**"],
    ["- _member.RETURN_ –> `Closed`"],
    ["Out → Closed on `member.RETURN`"],
    ["- → Closed when `member.RETURN`"],
    ["- -> Closed (`member.RETURN`)"],
    ["- to Closed on `member.RETURN`"],
    ["Out --> Closed: member.RETURN"],
    ["Out --member.RETURN--> Closed"],
    ["- Out + `member.RETURN` → Closed"],
    ["- From Out, on `member.RETURN`, go to Closed."],
    ["On `member.RETURN` the loan moves to Closed."],
    ["- On `member.RETURN`: Closed"],
    ["- Event: `member.RETURN` → Closed"],
    ["+ `member.RETURN` → Closed"],
    ["2. `member.RETURN` → Closed"],
    ["• `member.RETURN` → Closed"],
    ["-`member.RETURN` → Closed"],
    ["  - `member.RETURN` → Closed"],
    ["\t- On `member.RETURN` → Closed"],
    ["> - `member.RETURN` → Closed"],
    ["- [ ] `member.RETURN` → Closed"],
    ["`member.RETURN` → Closed"],
    ["\n| Event | Target |\n| --- | --- |\n| `member.RETURN` | Closed |"],
    ["\nFrom | Event | To\n-|-|-\nOut | RETURN | Closed"],
    ["\n| Event | Target | Note |\n|-|-|-|\n| member.RETURN | → Closed | if whole |", ": if whole"],
    ["- On `member.RETURN` [if whole] → Closed", ": if whole"],
    ["- If whole, on `member.RETURN` → Closed: emits `ENDED`.", ": If whole; emits `ENDED`."],
  ])("%j is reported and fixed", (text, prose = "") =>
    expectFix("item", text, "ignored-transition", CANONICAL + prose),
  );

  test.each([
    ["- `member.RETURN` => Closed", "malformed-transition", ""],
    ["- `member.RETURN` Closed", "malformed-transition", ""],
    ["- `member.RETURN`: Closed", "malformed-transition", ""],
    ["- `member.RETURN` goes to Closed", "malformed-transition", ""],
    ["- `member.RETURN → Closed`", "malformed-transition", ""],
    ["- `member.RETURN` (if whole) → Closed", "malformed-transition", ": if whole"],
    ["- `member.RETURN` → `Closed`", "unknown-state", ""],
    ["- `member.RETURN` → Closed.", "unknown-state", ""],
    ["- `member.RETURN` → Closed when signed for", "unknown-state", ": when signed for"],
    ["- `member.RETURN` → Closed (emits `ENDED`)", "unknown-state", ": emits `ENDED`"],
    ["- `member.RETURN` → Closed / emits `ENDED`", "unknown-state", ": emits `ENDED`"],
  ])("%j is the error %s and is fixed", (text, code, prose) =>
    expectFix("item", text, code, CANONICAL + prose),
  );

  test("with another source State moves to that State", () => {
    const text = "On hold → Out on `member.RETURN`";
    const fixedFiles = applyFix(
      createFiles({ intro: `One book.\n${text}` }),
      expectDiagnostic("intro", `One book.\n${text}`, "ignored-transition"),
    );
    expect(fixedFiles[LOAN]).toBe(
      createFiles({})[LOAN].replace("WITHDRAW` → Closed", "$&\n- `member.RETURN` → Out"),
    );
  });

  test("in a table with several rows is fixed row by row", () => {
    let files = createFiles({ item: "\n| On | To |\n|-|-|\n| RETURN | Closed |\n| FELL_DUE | On hold |" });
    expect(listDiagnostics(files)).toHaveLength(2);
    for (let row = 0; row < 2; row++) files = applyFix(files, listDiagnostics(files)[0]);
    expect(files).toEqual(createFiles({ item: `${CANONICAL}\n- \`FELL_DUE\` → On hold` }));
  });

  test.each([
    ["eventHeading", "### ENDED\n\n- `member.RETURN` → On hold"],
    ["item", "- On <!-- why --> `member.RETURN` → Closed"],
    ["item", "+ `member.RETURN` → Nowhere"],
  ])("in the slot %s, %j is reported without a fix", (slot, text) =>
    expect(expectDiagnostic(slot, text, "ignored-transition")).toMatchObject({
      suggestion: undefined,
      fix: undefined,
    }),
  );

  test("is reported only while another file declares its Event", () => {
    const files = createFiles({ item: "- On `clerk.STAMP` → Closed\n- STAMP → Closed" });
    expect(listDiagnostics(files)).toEqual([]);
    expect(
      listDiagnostics({ ...files, "model/actors/clerk.md": "# Clerk\n## Events\n### STAMP\n" }),
    ).toMatchObject(Array(2).fill({ code: "ignored-transition", suggestion: "- `clerk.STAMP` → Closed" }));
  });
});

describe("a clause", () => {
  const ITEM = "- `member.RETURN` → Closed";

  test.each([
    [": emits: `ENDED`.", ": emits `ENDED`."],
    [": emit `ENDED`", ": emits `ENDED`"],
    [": Emit ENDED", ": emits `ENDED`"],
    [": emitts `ENDED`", ": emits `ENDED`"],
    [": (emits `ENDED`)", ": emits `ENDED`"],
    [": [emits ENDED]", ": emits `ENDED`"],
    [": emits(ENDED)", ": emits `ENDED`"],
    [": **emits** `ENDED`", ": emits `ENDED`"],
    [": `emits ENDED`", ": emits `ENDED`"],
    [": emits **ENDED**", ": emits `ENDED`"],
    [': emits "loan.ENDED"', ": emits `ENDED`"],
    [": emits the `ENDED` event.", ": emits `ENDED`."],
    [": emits event ENDED", ": emits `ENDED`"],
    [": emits ended.", ": emits `ENDED`."],
    [": emits ENDDED", ": emits `ENDED`"],
    [": sends `ENDED`", ": emits `ENDED`"],
    [": pays, emitting `ENDED`", ": pays, emits `ENDED`"],
    [": pays. It also emits `ENDED`", ": pays. emits `ENDED`"],
    [": if whole emits `ENDED`", ": if whole; emits `ENDED`"],
    [": if _whole_ (emits `ENDED`).", ": if _whole_; emits `ENDED`."],
    [": if whole — emits `ENDED`", ": if whole; emits `ENDED`"],
    [": if whole: emits `ENDED`", ": if whole; emits `ENDED`"],
    [": pays (emits `ENDED` at once)", ": pays (then emits `ENDED` at once)"],
    [": emits `ENDED` & `FELL_DUE`", ": emits `ENDED` and `FELL_DUE`"],
    [": emits ENDED/FELL_DUE", ": emits `ENDED` or `FELL_DUE`"],
    [": emits `ENDED` and then `FELL_DUE`", ": emits `ENDED` and `FELL_DUE`"],
    [": emits either `ENDED` or `FELL_DUE`", ": emits `ENDED` or `FELL_DUE`"],
    ["\n  - emits `ENDED`", "\n  emits `ENDED`"],
    [": if whole\n  - Emits: `ENDED`", ": if whole\n  then emits `ENDED`"],
    [": if whole\n  emits `ENDED`", ": if whole\n  then emits `ENDED`"],
    ["\n\n  - emits `ENDED`", "\n  emits `ENDED`"],
    ["\n- emits `ENDED`", "\n  emits `ENDED`"],
    [": pays\nemits `ENDED`", ": pays\n  then emits `ENDED`"],
    [": pays,\nthen emits `ENDED`.", ": pays,\n  then emits `ENDED`."],
  ])("%j is reported and fixed", (text, expectedText) => {
    expectFix("item", ITEM + text, "ignored-clause", ITEM + expectedText);
    const { model } = compileFiles(createFiles({ item: ITEM + expectedText }));
    expect(model.events.get("loan.ENDED").isBound).toBe(true);
  });

  test.each(["On entry: emits `ENDED`", "- emits `ENDED`", "entry / emit ENDED"])(
    "%j in the prose of a State is reported",
    (text) => void expectDiagnostic("finalHeading", `### Closed (final)\n\n${text}`, "ignored-clause"),
  );
});

describe("a heading", () => {
  test.each([
    ["finalHeading", "### Closed [final]", "ignored-heading"],
    ["finalHeading", "### Closed - Final", "ignored-heading"],
    ["finalHeading", "### Closed, final state", "ignored-heading"],
    ["finalHeading", "### Closed *final*", "ignored-heading"],
    ["finalHeading", "###Closed (final)", "ignored-heading"],
    ["finalHeading", "**Closed** (final)", "ignored-heading"],
    ["finalHeading", "Closed (final):", "ignored-heading"],
    ["finalHeading", "Closed (final)\n---", "ignored-heading"],
    ["finalHeading", "### Closed: final", "invalid-state-name"],
    ["finalHeading", "### Closed (end)", "invalid-state-name"],
    ["finalHeading", "### Closed (final state)", "invalid-state-name"],
    ["finalHeading", "### Closed _(final)_", "invalid-state-name"],
    ["heading", "### **Out (initial)**", "invalid-state-name"],
    ["heading", "### Out (start)", "invalid-state-name"],
    ["heading", "### Out (initial", "invalid-state-name"],
    ["heading", "### `Out` (initial)", "invalid-state-name"],
    ["heading", "### State: Out (initial)", "invalid-state-name"],
    ["eventHeading", "### `ENDED`", "invalid-event-name"],
    ["eventHeading", "### **ENDED**", "invalid-event-name"],
    ["eventHeading", "### Ended", "invalid-event-name"],
    ["eventHeading", "### loan.ENDED", "invalid-event-name"],
    ["eventHeading", "### Event: ENDED", "invalid-event-name"],
    ["eventHeading", "### ENDED - The book is back.", "invalid-event-name", "### ENDED\n\nThe book is back."],
    ["eventHeading", "#### ENDED", "ignored-heading"],
    ["eventHeading", "###ENDED", "ignored-heading"],
    ["eventHeading", "**ENDED**", "ignored-heading"],
    ["eventHeading", "- ENDED", "ignored-heading"],
    ["eventHeading", "- `ENDED`: The book is back.", "ignored-heading", "### ENDED\n\nThe book is back."],
    ["section", "##loan/Out", "ignored-heading"],
    ["section", "### loan/Out", "ignored-heading"],
    ["section", "**loan/Out**", "ignored-heading"],
    ["section", "loan/Out\n--------", "ignored-heading"],
    ["section", "## `loan/Out`", "unknown-element"],
  ])("in the slot %s, %j is reported as %s and fixed", (slot, text, code, expectedText?) =>
    expectFix(slot, text, code, expectedText),
  );

  test("with `[initial]` has a warning that explains and fixes `missing-initial`", () => {
    const files = createFiles({ heading: "### Out [initial]", section: "## loan" });
    const diagnostics = listDiagnostics(files);
    expect(diagnostics.map(({ code }) => code)).toEqual(["missing-initial", "ignored-heading"]);
    expect(applyFix(files, diagnostics[1])).toEqual(createFiles({ section: "## loan" }));
  });

  test.each(["**Out**", "*Out*", "__Out__", "***Out***"])(
    "%s names the State Out, in either spelling",
    (name) => {
      const files = createFiles({
        heading: `### ${name} (initial)`,
        item: `- \`member.RETURN\` → ${name}\n- \`member.WITHDRAW\` → Out`,
        section: `## loan/${name}`,
      });
      expect(listDiagnostics(files)).toEqual([]);
      const { model } = compileFiles(files);
      expect([name, "Out"].map((spelling) => resolve(model, `loan/${spelling}`))).toMatchObject(
        Array(2).fill({ kind: "state", ref: "loan/Out" }),
      );
    },
  );
});

describe("a never rule", () => {
  test.each([
    ["Never `loan/Out` and `loan/Closed`."],
    ["+ never `loan/Out` and `loan/Closed`"],
    ["1. never `loan/Out`, `loan/Closed`"],
    ["  - never `loan/Out` and `loan/Closed`"],
    ["> never `loan/Out` and `loan/Closed`"],
    ["- **Never** `loan/Out` and `loan/Closed`"],
    ["- never: `loan/Out` & `loan/Closed`"],
    ["- never both `loan.Out` and `loan.Closed`"],
    ["- never loan/Out and loan/Closed"],
    ["- never `loan/Out` while `loan/Closed`"],
    ["- never `loan/Out` and `loan/Closed` at the same time"],
    ["- not both `loan/Out` and `loan/Closed`"],
    ["- Rule: never `loan/Out` and `loan/Closed`"],
    ["- `loan/Out` and `loan/Closed` must never be active together."],
    ["- never `loan/Out` and `loan/Closed` - one book, one loan", ": one book, one loan"],
  ])("%j is reported and fixed", (text, prose = "") =>
    expectFix("rule", text, "ignored-rule", `- never \`loan/Out\` and \`loan/Closed\`${prose}`),
  );

  test.each([
    "- never `loan/Out` or `loan/Closed`",
    "- never `loan/Out` and `loan/Closed` or `loan/On hold`",
  ])("%j is ambiguous and has no fix", (text) =>
    expect(expectDiagnostic("rule", text, "ignored-rule").suggestion).toBeUndefined(),
  );
});

test.each([
  ["item", "\nAfter `member.RETURN` the desk checks whether the loan can be Closed."],
  ["item", "\n- On `member.BORROW` → On hold, as the first item says."],
  ["item", "\n- On `member.RETURN` → out of the desk's hands"],
  ["item", "\n- HTTP → Closed connections are retried"],
  ["item", "\n- Setting `process.ENV` → Closed"],
  ["item", "\n| Event | Screen |\n|-|-|\n| `member.RETURN` | Receipt |"],
  ["item", "\n```\n- On `member.RETURN` → Closed\n```"],
  ["item", "<!-- - On `member.RETURN` → Closed -->"],
  ["item", "\nEmits `ENDED` much later, by a batch job."],
  ["item", "- `member.RETURN` → Closed: never emits `ENDED`; doesn't emit `FELL_DUE`"],
  ["item", "- `member.RETURN` → Closed: sends a PDF, emits ended loans as CSV"],
  ["item", "- `member.RETURN` → Closed: before the batch job sends `ENDED`"],
  ["item", "- `member.RETURN` → Closed: emits `ENDED` <!-- why --> at once"],
  ["intro", "The usual path is Out → On hold → Closed, and it ends with `ENDED`."],
  ["intro", "| From | On | To |\n|-|-|-|\n| Out | `member.RETURN` | Closed |"],
  ["finalHeading", "### Closed (final)\n\n`member.RETURN` leads to Closed.\n\n### Semi-final"],
  ["eventHeading", "NOTE: these are logged.\n\n### ENDED\n\n- ID: the loan's number"],
  ["rule", "A loan never goes from `loan/Closed` to `loan/Out`."],
  ["rule", "`loan/Out` and `loan/On hold` are never shown to guests."],
  ["section", "### src/Button\n\n### General\n\n**Note**\n\n##hashtag"],
])("in the slot %s, the prose %j has no diagnostic", (slot, text) =>
  expect(listDiagnostics(createFiles({ [slot]: text }))).toEqual([]),
);

test("fixes keep CRLF offsets and a trailing comment", () => {
  const toCrlf = (files) => ({ ...files, [LOAN]: files[LOAN].replaceAll("\n", "\r\n") });
  const files = toCrlf(
    createFiles({ item: "\nProse.\n- On `member.RETURN` → Closed <!-- why -->\n\nMore." }),
  );
  expect(applyFix(files, listDiagnostics(files)[0])).toEqual(
    toCrlf(createFiles({ item: "\nProse.\n- `member.RETURN` → Closed <!-- why -->\n\nMore." })),
  );
});
