import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { roundOpen } from "../../workflow/operations/questions.ts";
import { perform } from "../../workflow/perform.ts";
import { filesOf } from "../support/projects.ts";
import { openShop } from "../support/shop.ts";

const questions = [{ id: "a", question: "Which?", options: [{ label: "One" }], recommended: 0 }];

test("launch with dryRun gives the instruction, and records neither a job nor a request", async () => {
  const { root, trama } = openShop();
  const filesBefore = filesOf(root);
  expect(await trama.launch({ kind: "design", text: "Returns" }, { dryRun: true })).toMatchObject({
    dryRun: true,
    instruction: expect.stringContaining("trama-design"),
  });
  expect([(await trama.jobList()).jobs, filesOf(root)]).toEqual([[], filesBefore]);
  expect(existsSync(join(root, ".trama/local/jobs.json"))).toBe(false);
});

test("ask with dryRun neither waits for a round nor withdraws it", async () => {
  const { root, trama } = openShop();
  onTestFinished(trama.attend());
  await perform(roundOpen, { questions }, { root });
  for (const input of [{ resume: true }, { questions }])
    expect(await trama.ask(input, { dryRun: true })).toEqual({
      status: "unavailable",
      reason: "This is a dry run.",
    });
  expect((await trama.questionList()).rounds).toHaveLength(1);
});

test("missing or invalid input is refused with the name of the field", async () => {
  const { trama, refused } = openShop();
  const cases = [
    [() => trama.ask(), "`questions` is missing"],
    [() => trama.ask({ resume: 5 }), "`resume`"],
    [() => trama.ask({ resume: true, questions }), "not both"],
    [() => trama.launch(), "`kind`"],
    [() => trama.assessByTrama(), "`criterion` is missing"],
    [() => trama.diagramSvg({ rf: "cart" }), "`rf`"],
    [() => trama.proposalNew({ title: "A" }, { dryrun: true }), "`options` has no key `dryrun`"],
    [() => trama.launch({ kind: "import" }, true), "`options` must be"],
    ...["ask", "launch", "diagramSvg", "assessByTrama", "format", "trace"].map((name) => [
      () => trama[name](null),
      "`input` must be",
    ]),
  ];
  for (const [call, expected] of cases)
    expect((await refused("invalid-input", call)).message).toContain(expected);
});
