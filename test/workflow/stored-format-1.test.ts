// The fixture is a project as stored format version 1 has it. Never edit the fixture: migrate in the product.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { copyOf, filesOf } from "../support/projects.ts";

function openFixture() {
  const root = copyOf(join(import.meta.dirname, "../fixtures/format-1"));
  // Git ignores `.trama/local`, so the fixture has it under another name.
  renameSync(join(root, ".trama/local-state"), join(root, ".trama/local"));
  return { root, trama: openProject(root) };
}

test("finds every card, claim and short number, and changes no file", async () => {
  const { root, trama } = openFixture();
  const filesBefore = filesOf(root);
  expect(await trama.analyze()).toMatchObject({ errors: [], warnings: [] });
  expect(await trama.taskList()).toMatchObject({
    tasks: [
      { number: "T1", id: "5dcv6i78", title: "Offer gift wrapping", column: "done", proposal: "kfy775aj" },
      { number: "T2", id: "06r6fjnx", title: "Track the parcel", column: "doing", agent: "builder" },
      { number: "T3", id: "nygsq6j6", title: "Retry a payment", column: "todo", blockedBy: ["ok9uk0qf"] },
      { number: "T4", id: "m8qyb3ip", refs: ["cart/Empty"], column: "todo", drift: "dooyp2is" },
    ],
    broken: [],
  });
  expect(await trama.proposalList({ all: true })).toMatchObject({
    proposals: [
      { number: "P1", id: "kfy775aj", title: "Gift wrapping", status: "approved" },
      { number: "P2", id: "tn1xa8ly", title: "Larger carts", status: "open", stale: [] },
      { number: "P3", id: "9lro9uug", title: "Cash on delivery", status: "rejected" },
    ],
    broken: [],
  });
  expect(await trama.driftList({ all: true })).toMatchObject({
    drifts: [
      { number: "D1", id: "ok9uk0qf", status: "open", critical: true, refs: ["payment/Declined"] },
      {
        number: "D2",
        id: "dooyp2is",
        status: "resolved",
        resolution: "fix-code",
        option: 1,
        task: "m8qyb3ip",
      },
    ],
    broken: [],
  });
  expect(await trama.historyList()).toMatchObject({
    entries: [{ id: "p5dnv7c4", summary: "An order can be a gift.", tasks: ["5dcv6i78"] }],
    broken: [],
  });
  expect(await trama.knowledgeList()).toMatchObject({
    knowledge: [
      { id: "nb5yv84w", statement: "Most carts are left at the address form", sources: ["analytics"] },
    ],
    broken: [],
  });
  expect(filesOf(root)).toEqual(filesBefore);
});

test("finds the Mission with all its records and its Outcome", async () => {
  const { trama } = openFixture();
  expect(await trama.missionList()).toMatchObject({
    missions: [{ id: "m154848i", objective: "Fewer carts are abandoned", outcome: "verified" }],
  });
  expect(await trama.resume({ mission: "m154848i" })).toMatchObject({
    outcome: "verified",
    criteria: [
      {
        id: "c6m463n8",
        state: "met",
        assessments: [
          { id: "h5kfr7bt", result: "not_met", evidence: ["9yua5i59"] },
          { id: "079wau01", result: "met", evidence: ["1n3kqqyx"] },
        ],
      },
    ],
    executions: [{ id: "fy1jdect" }, { id: "o9c5i2dn" }],
    evidence: [
      { id: "9yua5i59", url: "https://example.com/march" },
      { id: "1n3kqqyx", file: "figures.txt", holds: true },
    ],
    readiness: { status: "ready" },
    broken: [],
  });
});

test("continues the stored work: the open Proposal is approved, and the holder finishes its Task", async () => {
  const { root, trama } = openFixture();
  expect(await trama.proposalApprove({ id: "P2" })).toMatchObject({ status: "approved" });
  await openProject({ root, as: "builder" }).taskMove({ id: "T2", column: "done" });
  expect(await trama.taskShow({ id: "T2" })).toMatchObject({ column: "done" });
  expect(await trama.taskNew({ title: "Next", refs: ["cart"] })).toMatchObject({ number: "T5" });
});
