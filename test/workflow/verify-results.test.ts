import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { shopOnMission } from "../support/missions.ts";
import { commitAll, trama as runTrama } from "../support/projects.ts";
import { openShop, ORDER, STRAND_ORDER, type Edit } from "../support/shop.ts";

const SYSTEM = ".trama/model/system.md";
const RULE = "never `order/Paid` and `delivery/Booked`";
const ADD_RULE: Edit = [/$/, `- ${RULE}\n`];
const SILENCE_RULE: Edit = [/$/, "  <!-- trama-ignore violated: never in stock -->\n"];
const ADD_CONDITION: Edit = ["emits `CHECKED_OUT`", "if in stock; emits `CHECKED_OUT`"];
const REMOVE_CONDITION: Edit = ["if in stock; ", ""];

test("a silenced rule passes, is not proved, and leaves a criterion unverified", async () => {
  const { root, trama, change, propose } = await shopOnMission();
  const criterion = (await trama.criterionAdd({ text: "Nothing is booked", refs: ["order/Paid"] })).id;
  change(".trama/model/checkout/cart.md", ADD_CONDITION);
  change(SYSTEM, ADD_RULE);
  const id = await propose({ "system.md": SILENCE_RULE, [ORDER]: ["One purchase", "A purchase"] });
  expect((await trama.proposalShow({ id })).findings).toMatchObject({ gained: [], lost: [] });
  change(SYSTEM, SILENCE_RULE);
  expect(runTrama(root, ["verify", "--strict"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Not proved, because a possible violation is silenced: ${RULE}.`),
  });
  expect(await trama.assessByTrama({ criterion, mechanism: "verify" })).toMatchObject({
    result: "unverified",
    note: expect.stringContaining(RULE),
  });
});

test("`since` and `proposal` keep new findings, and those that became certain", async () => {
  const { root, trama, change, draft } = openShop();
  change(".trama/model/checkout/cart.md", ADD_CONDITION);
  change(SYSTEM, ADD_RULE);
  commitAll(root);
  const proposal = await draft({ [ORDER]: STRAND_ORDER });
  expect(await trama.verify({ proposal })).toMatchObject({ findings: [{ kind: "stuck" }], known: 1 });
  await trama.rename({ ref: "delivery", name: "parcel" });
  expect(runTrama(root, ["verify", "parcel", "--since", "HEAD"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No new findings, 1 known"),
  });
  change(".trama/model/checkout/cart.md", REMOVE_CONDITION);
  expect(await trama.verify({ since: "HEAD" })).toMatchObject({
    findings: [{ kind: "violated", possible: false }],
    known: 0,
  });
});

test("an incomplete search is an error result in every format", () => {
  const { root } = openShop();
  const getReport = (format: string) =>
    runTrama(root, ["verify", "--max-states", "2", "--format", format]).stdout;
  expect(JSON.parse(getReport("sarif")).runs[0].results).toMatchObject([
    { ruleId: "incomplete-search", level: "error" },
  ]);
  expect(JSON.parse(getReport("gitlab"))).toMatchObject([
    { check_name: "incomplete-search", severity: "critical" },
  ]);
  expect(JSON.parse(getReport("json")).errors).toMatchObject([{ code: "incomplete-search" }]);
  expect(getReport("github")).toMatch(/^::error .*title=incomplete-search::/);
  expect(getReport("text")).toContain("error[incomplete-search]");
});

test("`machine`, `state` and `gaps` show which Transitions are conditional", async () => {
  const { root, trama } = openShop();
  expect(runTrama(root, ["machine", "cart"]).stdout).toContain(
    "- `customer.ADD_ITEM` → Filled [exact]\n- `customer.REMOVE_ITEM` → Filled: other items remain. [conditional]\n",
  );
  const { outgoing } = await trama.state({ ref: "cart/Filled" });
  expect(outgoing.map(({ exact }) => exact)).toEqual([true, false, false, true, true]);
  const { rows } = await trama.gaps({ machine: "cart" });
  expect(rows.flatMap(({ cells }) => cells.filter(({ mayStay }) => mayStay))).toMatchObject([
    { event: "customer.REMOVE_ITEM" },
  ]);
});

test("the workflows name no retired action, and the import skill verifies", () => {
  const readText = (path: string) => readFileSync(join(repository, path), "utf8");
  const manual = readText("docs/pipelines.md");
  expect(manual + readText(".github/workflows/release.yml")).not.toMatch(
    /actions\/[\w-]+@v[1-4]\b|upload-sarif@v[1-3]\b/,
  );
  expect(manual).toContain("  contents: read\n  actions: read\n  security-events: write\n");
  expect(readText("skills/built-in/trama-import/SKILL.md")).toContain("trama verify --proposal <proposal>");
});
