import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scriptedAgent, until } from "../support/agent.ts";
import { shoot } from "../support/browser.ts";
import { runOnBranches } from "../support/mission-branches.ts";
import { shopOnMission } from "../support/missions.ts";
import { openPanel } from "../support/panel.ts";
import { tempFolder } from "../support/projects.ts";
import { openShop } from "../support/shop.ts";
import { CHROMIUM } from "../support/vscode-tools.ts";
import { writeFiles } from "../support/write-files.ts";

describe.skipIf(!CHROMIUM)("in Chromium", { timeout: 90_000 }, () => {
  test("with a scripted agent, a goal becomes a Brief, a design, Tasks and a verified Mission, until its Evidence changes", async () => {
    const { root, trama, read } = openShop();
    const agent = scriptedAgent("conversation", { driftAutoPilot: "enabled" });
    const { page, press } = await openPanel(root, {}, agent.env);
    const outcome = (text: string) => page.locator("article h2").getByText(text).waitFor();
    const isIdle = () => until(async () => (await trama.jobList()).jobs.at(-1).status).toBe("done");
    for (const name of ["Missions", "Start a Mission…"]) await press(name);
    await page.getByLabel("What is to be achieved").fill("Customers can return goods without writing to us");
    await page.getByText("Product engineer").click();
    await shoot(page, "mission-start");
    for (const name of [
      "Start",
      "Define with your agent",
      "Send as a design",
      "Next",
      "Send answers",
      /^Board/,
      "Approve",
      "Run this design",
    ])
      await press(name);
    await page.getByText("No Tasks.").waitFor();
    await isIdle();
    expect(agent.noted("request")[0]).toContain("## MVP scope");

    for (const name of ["Hide", "Close", "Missions", "Add a criterion…"]) await press(name);
    await page.getByLabel("What has to be true").fill("A delivered order can be sent back");
    await page.getByLabel("The element that").fill("order/Delivered");
    await press("Add");
    writeFiles(root, { "reports/returns.txt": "12 passed" });
    await press("Add Evidence…");
    await page.getByLabel("Its path").fill("reports/returns.txt");
    await page.getByRole("form", { name: "Add Evidence…" }).getByRole("button", { name: "Add" }).click();
    await page.getByText("✓ observed").waitFor();
    await outcome("Pending");
    await press("Assess…");
    await page.getByLabel("Evidence", { exact: true }).selectOption({ label: "reports/returns.txt" });
    await page.getByLabel("Your name").fill("product owner");
    await press("Record");
    await outcome("Verified");
    await page.locator("nav").getByText("1 of 1 met").waitFor();
    await shoot(page, "mission");

    writeFiles(root, { "reports/returns.txt": "11 passed" });
    await outcome("Pending");
    await press("Adopt");
    await page.getByRole("heading", { name: "Whole orders unassessed" }).waitFor();
    await page.setViewportSize({ width: 600, height: 800 });
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(600);
    await shoot(page, "mission-narrow");
    await trama.status({ refresh: true, language: "pt-BR" });
    const report = await page.context().browser().newPage();
    await report.setContent(read(".trama/local/reports/status.html"));
    await report.getByText("a evidência deixou de valer").waitFor();
    await shoot(report, "mission-report");
  });

  test("earlier work is linked, and a criterion is reworded and assessed on new Evidence", async () => {
    const { root, trama, propose } = openShop();
    await trama.proposalApprove({ id: await propose({ "system.md": ["tea", "fine tea"] }) });
    await trama.start({ goal: "Fine tea sells", perspective: "fde" });
    await trama.criterionAdd({ text: "It sells" });
    const { page, press } = await openPanel(root);
    for (const name of ["Missions", "Link a Proposal…", "Link", "Reword…"]) await press(name);
    await page.getByLabel("What has to be true").fill("Ten tins are sold");
    await press("Save");
    await page.getByText("revision 2").waitFor();
    async function assess(evidence: string, value?: string) {
      await press("Assess…");
      await page.getByLabel("Evidence", { exact: true }).selectOption({ label: evidence });
      if (value) await page.getByLabel("Its path").fill(value);
      await page.getByLabel("Your name").fill("product owner");
      await shoot(page, "mission-assess");
      await press("Record");
      await page.locator("article h2").getByText("Verified").waitFor();
    }
    writeFiles(root, { "sales.txt": "10" });
    await assess("A file of the project…", "sales.txt");
    writeFiles(root, { "sales.txt": "12" });
    await page.getByText("no longer holds").waitFor();
    await assess("sales.txt, as it is now");
    expect(await trama.resume()).toMatchObject({
      proposals: [{ status: "approved" }],
      criteria: [{ text: "Ten tins are sold" }],
      evidence: [{ state: "changed" }, { state: "observed" }],
    });
  });

  test("a decision is on the Evidence and version that are shown, and forks and conflicts are reported", async () => {
    const { root, trama, assessed, change, read, mission } = await shopOnMission("fde");
    const first = await assessed("First", "met");
    await assessed("Second", "met");
    await trama.criterionAdd({ text: "Third", optional: true });
    writeFiles(root, { "First.txt": "changed" });
    const { page, press } = await openPanel(root, { viewport: { width: 1280, height: 1000 } });
    await press("Missions");
    const getCard = (text: string) =>
      page
        .getByRole("region", { name: "Success Contract" })
        .locator(".card", { has: page.locator("h4", { hasText: text }) });
    async function openAssessForm(text: string) {
      await getCard(text).getByRole("button", { name: "Assess…" }).click();
      return getCard(text).locator("[name=evidence] option:checked").textContent();
    }
    expect(await openAssessForm("Third")).toBe("Choose the Evidence…");
    await press("Cancel");
    expect(await openAssessForm("First")).toBe("First.txt, as it is now");
    expect(await getCard("First").locator(".hint").textContent()).toContain("Evidence: First.txt ▲ changed");

    await page.getByLabel("Your name").fill("product owner");
    await trama.criterionEdit({ id: first, text: "First, reworded" });
    await page.getByText("This has changed since you opened the form").waitFor();
    expect(await page.getByRole("button", { name: "Record", exact: true }).isDisabled()).toBe(true);
    await shoot(page, "mission-outdated-form");
    await press("Continue with the current version");
    await press("Record");
    await page.locator("article h2").getByText("Verified").waitFor();

    const assess = (result: string) => (project) =>
      project.assess({
        criterion: first,
        result,
        verifier: "human:A tester",
        attestation: `Saw it ${result}`,
      });
    await runOnBranches(root, assess("met"), assess("not_met"));
    const notMetRecord = page.locator(".fork-record", { hasText: "Saw it not_met" });
    await notMetRecord.getByRole("button", { name: "Keep" }).click();
    await shoot(page, "mission-fork");
    expect(await trama.resume()).toMatchObject({ outcome: "pending", forkCount: 1 });
    await press("Keep this record");
    await page.locator("article h2").getByText("Not achieved").waitFor();

    const { path: missionPath } = await trama.resume({ mission });
    for (const path of [(await trama.criterionAdd({ text: "Fourth" })).path, missionPath]) {
      change(path, [/^# .*/m, "<<<<<<< HEAD\n$&\n=======\n# Other\n>>>>>>> other"]);
      const line = read(path).split("\n").indexOf("<<<<<<< HEAD") + 1;
      await page.locator(".broken-cards").getByText(`${path}:${line}`).waitFor();
    }
    await page.locator("article").waitFor({ state: "detached" });
    await shoot(page, "mission-conflict");
  });

  test("Initialize Project offers the assistants", async () => {
    const root = tempFolder();
    const { page, press } = await openPanel(root);
    await page.getByLabel("Claude Code").check();
    await shoot(page, "welcome");
    await press("Initialize Project");
    await until(() => existsSync(join(root, ".claude/settings.json"))).toBe(true);
  });
});
