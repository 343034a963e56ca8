import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isPossible } from "../../compiler/reports/trace-lines.ts";
import { findingsOf } from "../../compiler/verify/findings.ts";
import { verifyModel } from "../../compiler/verify/verify-model.ts";
import { seededModel } from "../bench/seeded-model.ts";
import { compileFiles, diagnosticsOf, expectDiagnostics, LOAN, loanText } from "../support/compile-files.ts";
import { exploreNaively, replay, randomSystem } from "../support/naive-system.ts";
import { SEEDED } from "../support/random-machines.ts";
import { ringsModel } from "../support/rings.ts";

const modelOf = (files) => {
  const { model, errors } = compileFiles(files);
  expect(errors).toEqual([]);
  return model;
};

test("on random Systems it agrees with a naive explorer, and every trace is shortest and replays", async () => {
  const seen = { stuck: 0, lost: 0, livelocks: 0, violated: 0 };
  const traceCounts = { possible: 0, certain: 0, staying: 0 };
  await fc.assert(
    fc.property(randomSystem, (system) => {
      const found = verifyModel(modelOf(system.files), { maxStates: 20_000 });
      const naive = exploreNaively(system);
      for (const kind of Object.keys(seen)) seen[kind] += found[kind].length;
      expect(found.livelocks.length > 0).toBe(naive.hasLivelock);
      const ours = [
        ...found.stuck.map(
          ({ machine, leaf, trace }) => [`stuck ${machine.role.id}/S${leaf}`, trace] as const,
        ),
        ...found.lost.map(({ event, trace }) => [`lost ${event.ref}`, trace] as const),
        ...found.violated.map(({ rule, trace }) => [`never ${rule.rule.range.line}`, trace] as const),
      ];
      for (const { trace } of found.livelocks) replay(system, trace, "livelock");
      if (naive.hasCertainLivelock)
        expect(found.livelocks.some(({ trace }) => !isPossible(trace))).toBe(true);
      // A Machine that never comes to rest keeps the whole System from it, which no search of a part can see.
      if (naive.hasLivelock) return;
      expect(found.unfinished).toEqual([]);
      expect(
        Object.fromEntries(
          ours.map(([finding, trace]) => [finding, { possible: isPossible(trace), length: trace.length }]),
        ),
      ).toEqual(naive.findings);
      for (const [finding, trace] of ours) {
        replay(system, trace, finding);
        traceCounts[isPossible(trace) ? "possible" : "certain"]++;
        if (trace.some(({ steps }) => steps.some(({ stays }) => stays))) traceCounts.staying++;
      }
    }),
    { ...SEEDED, numRuns: 3000 },
  );
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(40);
  for (const count of Object.values(traceCounts)) expect(count).toBeGreaterThan(5);
});

describe("the bound", () => {
  const rings = (count: number, states: number) => modelOf(ringsModel(count, states));

  test.for([
    [3, 6],
    [2, 300],
  ])(
    "%i rings of %i States are searched whole, and one configuration less is not complete",
    ([count, states]) => {
      const all = states ** count;
      expect(verifyModel(rings(count, states), { maxStates: all })).toMatchObject({
        configurations: all,
        unfinished: [],
        violated: [],
      });
      expect(verifyModel(rings(count, states), { maxStates: all - 1 }).unfinished).toHaveLength(1);
    },
  );

  test("configurations of several words stop cleanly", () =>
    expect(verifyModel(rings(40, 6), { maxStates: 5000 })).toMatchObject({
      unfinished: [expect.arrayContaining(["ring-39"])],
      violated: [],
    }));
});

const kindsOf = (files) =>
  findingsOf(modelOf(files), { maxStates: 1000 }).findings.map(({ code, subject }) => `${code} ${subject}`);

test("a queue that grows without end is a livelock", () =>
  expect(
    kindsOf({
      [LOAN]: loanText(
        "### Out (initial)\n- `member.BORROW` → Out: emits A.\n- `A` → Out: emits A and A.\n## Events\n### A",
      ),
    }),
  ).toEqual(["livelock loan.A"]));

test("a comment silences a finding, and `verify` alone says when it silences none", () => {
  const loan = (exit: string) => ({
    [LOAN]: loanText(
      `### Out (initial)\n<!-- trama-ignore stuck: meant -->\n- \`${exit}\` → Closed: emits A.\n### Closed (final)\n## Events\n### A`,
    ),
  });
  expect([kindsOf(loan("A")), kindsOf(loan("member.RETURN"))]).toEqual([[], ["unused-ignore loan/Out"]]);
  expect(diagnosticsOf(loan("member.RETURN")).map(({ code }) => code)).not.toContain("unused-ignore");
});

describe("`never` rules", () => {
  const loan = loanText(
    "### Out (initial)\n- `member.RETURN` → On hold\n#### In time (initial)\n### On hold (final)",
  );

  test.for([
    "- never `loan/Out` and `loan/In time`",
    "* Never `loan/out`, `loan/In time`.",
    "- never `loan/Out`, `loan/Out`, and ` loan/In  time `: why not\n  and more",
    "- never `loan/Out`\n  and `loan/In time`: wrapped",
    "## Rules\n\n- never\u00a0`loan/Out` and `loan/In time` <!-- checked -->  \r\nProse.",
  ])("%j is a rule", (text) =>
    expect(kindsOf({ [LOAN]: loan, "model/lending/feature.md": `# Lending\n\n${text}\n` })).toEqual([
      expect.stringMatching(/^violated never `loan\/Out` and/),
    ]),
  );

  test("references are checked, near misses are reported, and other prose is left alone", () =>
    expectDiagnostics({
      [LOAN]: loan,
      "model/system.md": `
        # Library
        - never \`loan/Out\` and \`loan/On hlod\`
                                ^^^^^^^^^^^^ unknown-rule-state: Did you mean \`loan/On hold\`?
        - never \`loan/Out\`
        ^^^^^^^^^^^^^^^^^^ ignored-rule
        + never \`loan/Out\` and \`loan/On hold\`
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ ignored-rule
        - never both \`loan.Out\` and \`loan.On hold\`
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ ignored-rule
        - never loan/Out and loan/On hold
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ ignored-rule
        - Never \`eval\` what a member typed.
        - never \`src/legacy\` imports
        \`\`\`
        - never \`loan/Out\` and \`loan/Gone\`
        \`\`\`
      `,
    }));
});

test("the traces of many coupled Machines stay small, and the search then says that it is not complete", () => {
  // With conditions, the bound would be spent on the combinations of Machines that stay put.
  const files = Object.entries(seededModel({ machines: 200 }).files).map(([path, text]) => [
    path,
    text.replace(/→ .*?: /g, "$&always; "),
  ]);
  const { lost, unfinished } = verifyModel(modelOf(Object.fromEntries(files)), {
    maxStates: 5000,
  });
  const steps = lost.flatMap(({ trace }) => trace.flatMap((way) => way.steps)).length;
  expect([steps > 40_000, steps < 60_000, unfinished.length]).toEqual([true, true, 1]);
});
