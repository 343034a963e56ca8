import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { renderGainedFindings } from "../../cli/render/findings.ts";
import { tryLockFile } from "../../workflow/store/file-lock.ts";
import { findingChanges } from "../../workflow/views/finding-changes.ts";
import { trama as runCommand } from "../support/projects.ts";
import { DRIFT, openShop, ORDER, type Edit } from "../support/shop.ts";

vi.mock("../../workflow/views/finding-changes.ts", { spy: true });
afterEach(() => vi.mocked(findingChanges).mockReset());

const BREAK_RULE: Edit = [/- `delivery.COMPLETED` → Delivered\n/, "$&- `customer.CANCEL` → Cancelled\n"];
const VIOLATION = {
  complete: true,
  gained: expect.arrayContaining([expect.objectContaining({ kind: "violated" })]),
};

test("submit, approve and accepting for a Drift return the findings gained, searched outside the lock", async () => {
  const actual = await vi.importActual<{ findingChanges: typeof findingChanges }>(
    "../../workflow/views/finding-changes.ts",
  );
  for (const isAttached of [false, true]) {
    const { root, trama, draft } = openShop();
    const id = await draft({ [ORDER]: BREAK_RULE });
    const wasLockFree = [];
    vi.mocked(findingChanges).mockImplementation((...args) => {
      const lock = tryLockFile(join(root, ".trama/local/locks/project.lock"));
      wasLockFree.push(lock !== undefined);
      lock?.release();
      return actual.findingChanges(...args);
    });
    expect((await trama.proposalSubmit({ id })).findings).toMatchObject(VIOLATION);
    const result = isAttached
      ? await trama.driftResolve({
          id: (await trama.driftNew({ ...DRIFT, proposal: id })).id,
          acceptProposal: true,
        })
      : await trama.proposalApprove({ id });
    expect(result.findings).toMatchObject(VIOLATION);
    expect(wasLockFree).toEqual([true, true]);
  }
});

test("the commands print the findings gained, and an incomplete search", async () => {
  const { root, trama, draft } = openShop();
  const id = await draft({ [ORDER]: BREAK_RULE });
  const drift = await trama.driftNew({ ...DRIFT, proposal: id });
  for (const args of [
    ["proposal", "submit", id],
    ["proposal", "approve", id, "--dry-run"],
    ["drift", "resolve", drift.id, "--accept-proposal"],
  ])
    expect(runCommand(root, args).stdout).toMatch(/Findings of `verify` gained:[^]*- violated: /);
  expect(renderGainedFindings({ gained: [], lost: [], complete: false }, "P1")).toMatch(
    /too large to tell.*`trama verify --proposal P1`/,
  );
});

test("a decision on a Proposal is refused if its card, a file or a Task changed after it was shown", async () => {
  const { trama, propose, change, refused } = openShop();
  const id = await propose({ [ORDER]: ["One purchase", "A purchase"] });
  const { path, touched } = await trama.proposalShow({ id });
  for (const editProposal of [
    () => change(path, [/$/, "\nAnother reason.\n"]),
    () => change(touched[0].path, ["A purchase", "Any purchase"]),
    async () => {
      await trama.taskNew({ title: "Build it", refs: ["order"], proposal: id });
      await trama.proposalSubmit({ id });
    },
  ]) {
    const { version: expectedVersion } = await trama.proposalShow({ id });
    await editProposal();
    for (const decide of [trama.proposalApprove, trama.proposalReject, trama.proposalDiscard])
      await refused("card-changed", () => decide({ id, expectedVersion }));
  }
  const { version: expectedVersion } = await trama.proposalShow({ id });
  expect(await trama.proposalApprove({ id, expectedVersion })).toMatchObject({ status: "approved" });
});

test("a decision on a Drift is refused if it or its Proposal changed after it was shown", async () => {
  const { trama, propose, change, refused } = openShop();
  const proposal = await propose({ [ORDER]: ["One purchase", "A purchase"] });
  const { id, path } = await trama.driftNew({ ...DRIFT, proposal });
  const { version: expectedVersion } = await trama.driftShow({ id });
  const { version: expectedProposalVersion, touched } = await trama.proposalShow({ id: proposal });
  change(touched[0].path, ["A purchase", "Any purchase"]);
  await refused("card-changed", () =>
    trama.driftResolve({ id, acceptProposal: true, expectedVersion, expectedProposalVersion }),
  );
  change(path, ["In cancel().", "Delete cancel()."]);
  await refused("card-changed", () => trama.driftResolve({ id, fixCode: true, expectedVersion }));
});
