import { describe, expect, test } from "vitest";
import { explain, listRules, openProject } from "../../workflow/index.ts";
import { expectDiagnostics, LOAN, loanOf } from "../support/compile-files.ts";
import { example } from "../support/projects.ts";

test.each(listRules().rules.map(({ code }) => code))("the example of %s draws it", (code) =>
  expect(explain(code).example.problems[0]).toMatchObject({ code, hint: expect.stringMatching(/\w/) }),
);

test("examples/flawed is valid and shows every warning", async () => {
  const trama = openProject(example("flawed"));
  const [{ errors, ...analysis }, { findings }] = [await trama.analyze(), await trama.verify()];
  const warnings = [...analysis.warnings, ...findings.filter(({ severity }) => severity === "warning")];
  const kinds = listRules().rules.flatMap(({ severity, code }) => (severity === "warning" ? code : []));
  expect([errors, new Set(warnings.map(({ code }) => code))]).toEqual([[], new Set(kinds)]);
});

test("a way out does not make a State reachable", () =>
  expectDiagnostics(`
    ### Requested (initial)
    - \`member.WITHDRAW\` → Closed
    ### Closed (final)
    ### Lost
        ^^^^ unreachable-state: Nothing leads
    - \`member.RETURN\` → Found
    ### Found (final)
        ^^^^^ unreachable-state: Only unreachable
  `));

test("entering a sub-State reaches its parent but not its initial sibling, and exits are inherited", () =>
  expectDiagnostics(`
    ### Requested (initial)
    - \`member.BORROW\` → Done
    ### Out
    - \`member.RETURN\` → Closed
    #### On time (initial)
         ^^^^^^^ unreachable-state
    #### Done (final)
    ### Closed (final)
  `));

test("a self-loop is an exit, and a trap only where the Machine can end", () => {
  expectDiagnostics("### Out (initial)\n- `member.RETURN` → Out");
  expectDiagnostics(`
    ### Requested (initial)
    - \`member.BORROW\` → Out
    - \`member.WITHDRAW\` → Closed
    - \`member.RETURN\` → Stuck
    ### Out
        ^^^ trap: leads only to itself
    - \`member.RETURN\` → Out
    ### Stuck
        ^^^^^ dead-end
    ### Closed (final)
  `);
});

test("exits are ambiguous when neither has prose, also across levels", () =>
  expectDiagnostics(`
    ### Out (initial)
    - \`member.RETURN\` → Closed
    - \`member.RETURN\` → Closed
    - \`member.BORROW\` → Closed
    - \`member.BORROW\` → Out: to renew.
    #### On time (initial)
    - \`member.RETURN\` → Out
       ^^^^^^^^^^^^^ ambiguous-transition: inherited from \`Out\`
    ### Closed (final)
  `));

describe("a clause", () => {
  const bindings = (prose: string) =>
    loanOf(`### S (initial)\n- \`member.RETURN\` → S: ${prose}\n## Events\n### A\n### B\n### C_2`)
      .events.filter(({ binding }) => binding === "bound")
      .map(({ name }) => name)
      .join(" ");

  test.each([
    ["emits A", "A"],
    ["Emits `A`, `loan.B` and C_2.", "A B C_2"],
    ["EMITS A, B, or loan.C_2", "A B C_2"],
    ["if late; emits A. Then emits B, emits C_2", "A B C_2"],
    ["pays and emits A and tells the member", "A"],
    ["solo se pagato,\n  emits A\n  and B", "A B"],
    ["emits A; `fine.A` is another", "A"],
    ["emits PDF and A", "A"],
    ["never emits A", ""],
    ["emitting A", ""],
    ["remits A", ""],
    ["a brand emits A", ""],
    ["emits A; never emits `A` twice", ""],
    ["emits A and B, before `loan.B` is due", "A"],
    ["emits a notice", ""],
    ["<!-- emits A -->", ""],
  ])("%j binds %j", (prose, bound) => expect(bindings(prose)).toBe(bound));

  test("with `or` emits one of its Events", () => {
    const { transitions } = loanOf(
      "### S (initial)\n- `A` → S: emits A or B; emits A and B\n## Events\n### A\n### B",
    );
    expect(transitions[0].clauses.map(({ oneOf }) => oneOf)).toEqual([true, false]);
  });

  test("warns of an undeclared name only in a code span", () =>
    expectDiagnostics(`
      ### Out (initial)
      - \`ENDED\` → Out: emits PDF; emits \`a log line\`;
        then emits \`ENDID\` or \`member.RETURN\`.
                    ^^^^^ undeclared-emission: Did you mean \`ENDED\`?
                               ^^^^^^^^^^^^^ undeclared-emission: only its own
      ## Events
      ### ENDED
    `));
});

describe("Machines that wait for each other", () => {
  const FINE =
    "# Fine\n## States\n### Due (initial)\n- `loan.STARTED` → Due: emits PAID\n## Events\n### PAID\n";
  const loan = (extra: string) =>
    `### Requested (initial)\n- \`fine.PAID\` → Out: emits STARTED${extra}\n### Out (final)\n## Events\n### STARTED`;

  test("are named in their circle", () =>
    expectDiagnostics({
      "model/lending/fine.md": `${FINE}    ^^^^ never-emitted: it waits for \`loan.STARTED\`, which waits for \`fine.PAID\``,
      [LOAN]: `
        ### Requested (initial)
        - \`fine.PAID\` → Ready
        ### Ready
            ^^^^^ starved-state: \`fine.PAID\`
        - \`ENDED\` → Ready
        - \`member.BORROW\` → Ready: emits STARTED
        ## Events
        ### STARTED
            ^^^^^^^ never-emitted: it waits for \`fine.PAID\`, which waits for \`loan.STARTED\`
        ### ENDED
      `,
    }));

  test("are not accused when prose leaves an Event free", () =>
    expectDiagnostics({
      "model/lending/fine.md": FINE,
      [LOAN]: loan(", though STARTED also occurs by hand"),
    }));
});

test("trama-ignore silences one kind, at its element and inside it", () =>
  expectDiagnostics(`
    ### Out (initial)
    <!-- trama-ignore dead-end: kept for ever -->
    <!-- trama-ignore stuck: not analyze's to judge -->
    <!-- trama-ignore trap: x -->
    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unused-ignore: no \`trap\` warning
    <!-- trama-ignore deadend: x -->
    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unused-ignore: Did you mean \`dead-end\`?
    ### Old <!-- trama-ignore unreachable-state: migrated data only -->
    #### Older (initial)
         ^^^^^ dead-end
    ### Lost (final)
        ^^^^ unreachable-state
    ### Burnt
    <!-- trama-ignore unreachable-state, dead-end: both -->
    ## Events
    ### AUDITED
    <!-- trama-ignore unreceived-event: for the log -->
    ### ENDED
        ^^^^^ unreceived-event
  `));
