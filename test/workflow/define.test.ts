import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { shopOnMission, STEP_OUTPUTS } from "../support/missions.ts";

test("DEFINE goes in order, each step by its contract, to a Brief that becomes a design of the Mission", async () => {
  const { trama, read, refused } = await shopOnMission();
  await refused("no-brief", () => trama.missionDefineSend());
  for (const { step, output } of STEP_OUTPUTS) {
    const next = await trama.missionDefineNext();
    const fits = new Ajv2020().compile(next.contract);
    expect([next.step, next.references, fits(output), fits({})]).toEqual([
      step,
      output.references ?? [],
      true,
      false,
    ]);
    await trama.missionDefineSubmit({ step, output });
  }
  expect(read(".trama/local/reports/status.md")).toContain("✓ Product Brief");
  const { request, path } = await trama.missionDefineSend();
  expect(read(path)).toMatch(
    /^# Customers can return goods\n[^]*## MVP scope\n\n- Whole orders\n\n## Next action/,
  );
  await trama.proposalNew({ title: "Returns", request });
  expect(await trama.resume()).toMatchObject({
    outcome: "pending",
    define: { complete: true },
    proposals: [{ title: "Returns" }],
  });
  await trama.missionDefineSubmit({ ...STEP_OUTPUTS[1], revise: true });
  expect(await trama.missionDefineNext()).toMatchObject({
    step: "requirements",
    references: [{ revision: 2 }],
  });
});

test("DEFINE refuses what does not fit by its field, and asks twice at most", async () => {
  const { trama, refused } = await shopOnMission();
  await trama.missionDefineSubmit(STEP_OUTPUTS[0]);
  const { step, output } = STEP_OUTPUTS[1];
  for (const [code, field, input] of [
    ["out-of-order", "step", STEP_OUTPUTS[2]],
    ["out-of-order", "step", STEP_OUTPUTS[0]],
    ["missing-field", "problem", { step, output: { ...output, problem: undefined } }],
    ["missing-field", "problem", { step, output: { ...output, problem: " " } }],
    ["invalid-field", "problme", { step, output: { ...output, problme: "x" } }],
    ["bad-reference", "references", { step, output: { ...output, references: ["a book"] } }],
    [
      "bad-reference",
      "references",
      { step, output: { ...output, references: [{ step: "objective_context", revision: 2 }] } },
    ],
  ] as const)
    expect((await refused(code, () => trama.missionDefineSubmit(input))).details.field).toBe(field);

  for (const text of ["Who?", "Who?", "When?"]) await trama.missionDefineQuestionRequest({ text });
  await trama.start({ goal: "Customers can return goods" });
  await refused("question-limit", () => trama.missionDefineQuestionRequest({ text: "Why?" }));
  await trama.missionEdit({ perspective: "fde" });
  expect((await trama.start({ goal: "Other", perspective: "fde" })).id).toBeTruthy();
  const other = (await trama.missionList()).missions[1].id;
  await refused("no-define", () => trama.missionDefineNext({ mission: other }));
});
