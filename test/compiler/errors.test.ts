import { describe, expect, test } from "vitest";
import { compileFiles, diagnosticsOf, expectDiagnostics, LOAN } from "../support/compile-files.ts";

const VALID = "# Loan\n## States\n### Out (initial)\n- `member.RETURN` → Out\n";
const codesOf = (files) => diagnosticsOf(files).map(({ code, path }) => `${code} ${path}`);

describe("a Machine", () => {
  test("has all its errors reported in one pass", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`member.RETURN\` → Clozed
                          ^^^^^^ unknown-state: Did you mean \`Closed\`?
      - \`membr.RETURN\` → Closed
         ^^^^^ unknown-owner: Did you mean \`member\`?
      - \`member.return\` → closed
                ^^^^^^ unknown-event: Did you mean \`RETURN\`?
      - \`RETURN\` → Closed
         ^^^^^^ unknown-event: Did you mean \`member.RETURN\`?
      - \`lending.RETURN\` → Closed
         ^^^^^^^ unknown-owner: is a Feature
      - \`member.RETURN\` → Closed if undamaged
                          ^^^^^^^^^^^^^^^^^^^ unknown-state: Put a colon
      ### Closed (final)
      - \`member.BORROW\` → Out
         ^^^^^^^^^^^^^ final-with-transitions
      - \`member.RETURN\` → Out
      ### OUT
          ^^^ duplicate-state
      ### In/out (initial)
          ^^^^^^ invalid-state-name
          ^^^^^^ extra-initial
    `));

  test("loses only the line of a malformed Transition", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`member.RETURN\` Closed
        ^^^^^^^^^^^^^^^^^^^^^^ malformed-transition: no arrow
      - \`member.RETURN\` →
        ^^^^^^^^^^^^^^^^^ malformed-transition: no target
      - \`member RETURN\` → Out
        ^^^^^^^^^^^^^^^^^^^^^ malformed-transition: owner.EVENT
      - \`member.RETURN → Out
        ^^^^^^^^^^^^^^^^^^^^ malformed-transition: backticks
      - \`member.RETURN\` → Gone
                          ^^^^ unknown-state
    `));

  test("needs an initial State at each level", () =>
    expectDiagnostics(`
      ### Out
          ^^^ missing-initial: top-level
      #### On time
           ^^^^^^^ missing-initial: sub-State of \`Out\`
      ### Closed (final)
          ^^^^^^ final-with-substates
      #### Archived
    `));

  test("has its sections once each, in order", () =>
    expectDiagnostics(`
      # Loan
      ## Events
         ^^^^^^ misordered-section
      ### ENDED
      ### ENDED
          ^^^^^ duplicate-event
      ## States
      ### Out (initial)
      # Again
      ^^^^^^^ extra-title
      ## states
         ^^^^^^ duplicate-section
    `));

  test("takes names that differ only in case for one, in any script", () =>
    expectDiagnostics(`
      ### Straße (initial)
      - \`member.RETURN\` → ГОТОВО
      ### Готово
      ### STRASSE
          ^^^^^^^ duplicate-state
    `));
});

describe("one mistake gives one message:", () => {
  test("a misspelt marker", () =>
    expectDiagnostics(`
      ### Out (inital)
              ^^^^^^^^ invalid-state-name: Did you mean \`(initial)\`?
      - \`member.RETURN\` → Out
    `));

  test("parentheses in names", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`member.RETURN\` → Out (late)
      ### Out (late)
              ^^^^^^ invalid-state-name
    `));

  test("a misspelt section", () =>
    expectDiagnostics(`
      # Loan
      ## Stats
         ^^^^^ unknown-section: Did you mean \`States\`?
      ### Out (initial)
    `));

  test("a State at the level of a section", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`member.RETURN\` → Closed
      - \`member.BORROW\` → Lost
      ## Closed (final)
         ^^^^^^^^^^^^^^ unknown-section
      ### Lost (final)
    `));

  test("a skipped level", () =>
    expectDiagnostics(`
      ### Out (initial)
      #### On time (initial)
      ###### Overdue
      ^^^^^^ skipped-level
      ###### Lost
    `));

  test("an Event in words", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`FELL_DUE\` → Out
      ## Events
      ### Fell due
          ^^^^^^^^ invalid-event-name: Did you mean \`FELL_DUE\`?
    `));

  test("punctuation in a name", () =>
    expectDiagnostics(`
      ### Out: (initial)
          ^^^^ invalid-state-name
      - \`ENDED\` → Out
      ## Events
      ### loan.ENDED
          ^^^^^^^^^^ invalid-event-name: Did you mean \`ENDED\`?
    `));

  test.each(["", "## Member\n## Events\n### RETURN\n"])("an Actor without its title: %j", (text) =>
    expect(codesOf({ [LOAN]: VALID, "model/actors/member.md": text })).toEqual([
      "missing-title model/actors/member.md",
    ]),
  );

  test("a merge conflict", () => {
    const text = `${VALID}${"<".repeat(7)} HEAD\n### A\n${"=".repeat(7)}\n### A\n${">".repeat(7)} theirs\n`;
    const user = VALID.replace("member.RETURN", "loan.ENDED");
    expect(codesOf({ [LOAN]: text, "model/lending/fine.md": user })).toEqual([`conflict-marker ${LOAN}`]);
  });

  test.each([
    ["model/actors/Clerk.md", "invalid-id"],
    ["model/actors/clerk.md.txt", "misnamed-file"],
    ["model/actors/staff/clerk.md", "misplaced-file"],
    ["model/clerk.md", "misplaced-file"],
  ])("an owner saved as %s", (path, code) =>
    expect(
      codesOf({ [path]: "# Clerk\n## Events\n### RETURN\n", [LOAN]: VALID.replace("member", "clerk") }),
    ).toEqual([`${code} ${path}`]),
  );

  test("a fixed name in the wrong case", () =>
    expect(codesOf({ "model/system.md": null, "model/System.md": "# S\n" })).toEqual([
      "misnamed-file model/System.md",
    ]));
});

test.each([
  [{ "model/lending/lending.md": VALID }, "duplicate-id model/lending/lending.md"],
  [{ "model/lending/member.md": VALID }, "duplicate-id model/lending/member.md"],
  [{ "model/lending/com1.md": VALID }, "reserved-id model/lending/com1.md"],
  [{ "model/actors/feature.md": "# F\n" }, "reserved-id model/actors/feature.md"],
  [{ "model/requirements/feature.md": "# F\n" }, "reserved-id model/requirements/feature.md"],
  [{ "model/a--b/feature.md": "# F\n" }, "invalid-id model/a--b/feature.md"],
  [{ "model/actors/clerk.md": "# Clerk\n## States\n" }, "unknown-section model/actors/clerk.md"],
  [{ "model/system.md": "" }, "missing-title model/system.md"],
])("%j is %s", (files, expected) => expect(codesOf(files)).toEqual([expected]));

test("an ID may be the name of something that every JavaScript object has", () =>
  expect(codesOf({ "model/lending/constructor.md": VALID.replaceAll("Out", "__proto__") })).toEqual([]));

describe("Requirements", () => {
  const AREA = "---\ndescription: Use it.\n---\n# UI\n";

  test("have sections that resolve, once in an Area", () =>
    expectDiagnostics({
      [LOAN]: VALID,
      "requirements/ui/area.md": AREA,
      "requirements/ui/a.md": `${AREA}## General\n## lending\n## loan/Out\n## member.RETURN\n## loan/Out/member.RETURN\n### Detail`,
      "requirements/ui/b.md": `
        ---
        description: Use it.
        ---
        # UI
        Stray.
        ^^^^^^ prose-outside-section
        ## loan/OUT
           ^^^^^^^^ duplicate-requirement
        ## loan/Oot
           ^^^^^^^^ unknown-element: Did you mean \`loan/Out\`?
        ## loan/Out/member.BORROW
           ^^^^^^^^^^^^^^^^^^^^^^ unknown-element
        ## Genral
           ^^^^^^ unknown-element: Did you mean \`General\`?
      `,
    }));

  test("may be one file for an Area, but not beside its folder", () => {
    const whole = `${AREA}Introduction.\n## General\nMobile first.\n`;
    expect(codesOf({ "requirements/ui.md": whole })).toEqual([]);
    expect(codesOf({ "requirements/ui.md": whole, "requirements/ui/area.md": AREA })).toEqual([
      "duplicate-id requirements/ui.md",
    ]);
  });

  test.each([
    ["---\ndescription: [a\n---\n# UI\n", "invalid-front-matter"],
    ["---\ndescription: a\ndescription: b\n---\n# UI\n", "invalid-front-matter"],
    ["<!-- c -->\n---\ndescription: a\n---\n# UI\n", "invalid-front-matter"],
    ["---\n- a\n---\n# UI\n", "invalid-front-matter"],
    ["---\ndescription: *missing\n---\n# UI\n", "invalid-front-matter"],
    ["---\ndescription: ' '\n---\n# UI\n", "missing-description"],
    ["---\n---\n# UI\n", "missing-description"],
  ])("%j is %s", (text, code) =>
    expect(codesOf({ "requirements/ui/area.md": text })).toEqual([`${code} requirements/ui/area.md`]),
  );

  test("are large from 12,289 bytes on", () => {
    const sized = (bytes) => ({ "requirements/ui.md": `${AREA}## General\né`.padEnd(bytes - 1, "x") });
    expect([codesOf(sized(12_288)), codesOf(sized(12_289))]).toEqual([
      [],
      ["large-fragment requirements/ui.md"],
    ]);
  });
});

test("warns of a State heading that is deeper than Markdown allows", () =>
  expect(
    compileFiles({
      [LOAN]: "# Loan\n## States\n### Out (initial)\n####### Late\n- `member.RETURN` → Out",
    }).warnings(),
  ).toContainEqual(
    expect.objectContaining({ code: "ignored-heading", range: expect.objectContaining({ line: 4 }) }),
  ));
