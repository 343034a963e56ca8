import { describe, expect, test } from "vitest";
import { expectDiagnostics, loanOf } from "../support/compile-files.ts";

const names = (text: string) => loanOf(text).states.map(({ name }) => name);
const exits = (text: string) =>
  loanOf(text).transitions.map(({ event, targetName, prose }) => [event, targetName, prose]);

describe("Transitions", () => {
  test("take either bullet, any arrow, optional spaces and optional prose", () =>
    expect(
      exits("### A b (initial)\n- `x.ONE` → A b\n* `TWO`->a B:why: this\n-   `x.THREE`  -->  A b  :  "),
    ).toEqual([
      ["x.ONE", "A b", ""],
      ["loan.TWO", "a B", "why: this"],
      ["x.THREE", "A b", ""],
    ]));

  test("go on over indented lines, until a blank one", () => {
    const loan = loanOf(
      "### A (initial)\nBefore.\n- `x.GO` → A: one\n  two\n\tthree\n\n  After.\n- `x.GO` → A\n  only this\nLast.",
    );
    expect(loan.transitions.map(({ prose }) => prose)).toEqual(["one two three", "only this"]);
    expect(loan.states[0].description).toBe("Before.\n\n  After.\n\nLast.");
  });

  test("are prose under an Event, and where the item begins with a word", () => {
    const loan = loanOf("### A (initial)\n- see `x.GO` → A\n## Events\n### E\n- `x.GO` → A\n#### Detail");
    expect(loan.transitions).toEqual([]);
    expect(loan.events[0].description).toBe("- `x.GO` → A\n#### Detail");
  });
});

describe("headings", () => {
  test("lose closing hashes, but not a hash in the name", () =>
    expect(names("### C# (initial) ##\n### F#\n   ### G ###")).toEqual(["C#", "F#", "G"]));

  test("are prose when underlined, indented by four, or above the States", () => {
    const loan = loanOf("# Loan\n### Why\n## States\n### A (initial)\nB\n---\n\n    ### C\n####### D");
    expect(loan.states.map(({ name }) => name)).toEqual(["A"]);
    expect(loan.description).toBe("### Why");
  });

  test("nest to the sixth level and back", () =>
    expect(
      loanOf("### A\n#### B\n##### C\n###### D\n#### E\n### F").states.map(({ parent }) => parent),
    ).toEqual([-1, 0, 1, 2, 0, -1]));
});

describe("nothing is structure", () => {
  test.each([
    ["in a fence", "```\n### X\n- `x.GO` → A\n```"],
    ["in a fence of tildes, which backticks do not close", "~~~\n```\n### X\n~~~"],
    ["in a long fence, which a shorter one does not close", "````md\n```\n### X\n```\n`````"],
    ["in a fence whose closer has text after it", "```\n``` not yet\n### X\n```"],
    ["in a fence that opens an item", "- ```\n  ### X\n  ```"],
    ["in a comment", "<!--\n### X\n\n- `x.GO` → A\n-->"],
    ["in a comment that opens in mid-line", "Text <!-- from here\n### X\n--> to here"],
    ["in a comment that holds a long arrow", "<!-- - `x.GO` --> A\n- `x.GO` --> A\n### X\n-->"],
    ["in a comment that holds a fence", "<!--\n```\n-->"],
    ["in a fence that holds a comment's opening", "```\n<!--\n```"],
    ["after a comment's opening in a code span", "Write `<!--` first."],
    ["after three backticks that are a code span", "```a``` is code."],
  ])("%s", (_, text) => {
    const loan = loanOf(`### A (initial)\n${text}\n### B (final)\n<!-- end -->`);
    expect([loan.states.map(({ name }) => name), loan.transitions, loan.remarks]).toEqual([
      ["A", "B"],
      [],
      [],
    ]);
  });
});

test("a comment is no part of a name, a target or prose", () => {
  const loan = loanOf(
    "### A <!-- x --> (initial) <!-- y -->\nOne.\n\n<!-- z -->\n\nTwo.\n- `x.GO` → A <!-- a: b -->\n- `x.GO` → A: yes <!-- no --> more",
  );
  expect(loan.states[0]).toMatchObject({ name: "A", initial: true, description: "One.\n\nTwo." });
  expect(loan.transitions.map(({ target, prose }) => [target, prose])).toEqual([
    [0, ""],
    [0, "yes more"],
  ]);
});

test("lines that nearly are structure get a warning", () =>
  expectDiagnostics(`
    - \`member.BORROW\` → Out
    ^^^^^^^^^^^^^^^^^^^^^^^ ignored-transition
    ### Out (initial)
    - \`member.RETURN\` → Out
      - \`member.BORROW\` → Out
    ^^^^^^^^^^^^^^^^^^^^^^^^^ ignored-transition
    + \`member.BORROW\` → Out
    ^^^^^^^^^^^^^^^^^^^^^^^ ignored-transition
    1. \`BORROW\` -> Out: why
    ^^^^^^^^^^^^^^^^^^^^^^^ ignored-transition
    - member.BORROW → Out
    ^^^^^^^^^^^^^^^^^^^^^ ignored-transition
    + \`member.BORROW\` is only mentioned
    ###Closed
    ^^^^^^^^^ ignored-heading
    ~~~~
    ^^^^ unclosed-fence
    ~~~
  `));

test("prose about comments does not take the end of a later comment", () =>
  expect(
    exits(
      "### A (initial)\n- `x.ONE` → A: strips <!-- from HTML\n- `x.TWO` → A\n- `x.THREE` → A <!-- todo -->",
    ),
  ).toEqual([
    ["x.ONE", "A", "strips <!-- from HTML"],
    ["x.TWO", "A", ""],
    ["x.THREE", "A", ""],
  ]));

test("so do other slips in Transitions and headings", () =>
  expectDiagnostics({
    "model/lending/loan.md": `
      ### Out (initial)
      - \`member.RETURN\` → Out: checks it
      and emits CHECKED
      ^^^^^^^^^^^^^^^^^ ignored-clause
      \`member.BORROW\` → Out
      ^^^^^^^^^^^^^^^^^^^^^ ignored-transition
      - [ ] **\`member.BORROW\`** → Out
      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ ignored-transition
      ##Events
      ^^^^^^^^ ignored-heading: Did you mean \`## Events\`?
      ## Events
      #### CHECKED
      ^^^^^^^^^^^^ ignored-heading: \`### CHECKED\`
    `,
    "model/actors/clerk.md": `
      # Clerk
      ### STAMP
      ^^^^^^^^^ ignored-heading: under \`## Events\`
    `,
  }));
