import { expect } from "vitest";
import { until } from "./agent.ts";

/** From the agent's question to the History, with a Drift in mid-Run, a reload and a killed agent. */
export async function returnsInPanel(panel, agent, { reload, shoot }) {
  const button = (name) => panel.getByRole("button", { name, exact: true }).first();
  const press = (name) => button(name).click();
  const jobs = panel.getByRole("region", { name: "Jobs" });

  await panel.getByRole("dialog").getByText("30 days").click();
  for (const name of ["Next", "Send answers", /^Board/, "Approve"]) await press(name);
  await jobs.getByText("All as mapped.").waitFor();
  await until(() => agent.noted("pid").length).toBe(1);

  agent.set("hold");
  await panel.getByLabel("Agent's model").fill("large");
  await panel.getByLabel("Agent's model").blur();
  await press("Run this design");
  await panel.getByText("Agent working").waitFor();
  await jobs.getByText("0 of 2 done · 1 blocked · large").waitFor();
  await until(() => agent.noted("task")).toEqual(["Keep delivered orders open", "Take returns"]);
  for (const name of ["Run all", "Run this design", "Resolve Drifts"])
    expect([await button(name).isDisabled(), await button(name).getAttribute("title")]).toEqual([
      true,
      expect.stringContaining("A Run is in progress"),
    ]);
  expect(await button("Fix the code").isDisabled()).toBe(true);
  await shoot("run");

  await reload();
  await press(/^Board/);
  await panel.locator(".card.working", { hasText: "Take returns" }).waitFor();
  agent.kill();
  await jobs.getByText(/was killed by SIGKILL/).waitFor();
  await panel.getByText("Agent working").waitFor({ state: "detached" });
  await shoot("killed");

  await press("Fix the code");
  await panel
    .getByText(/Fix: A shipped/)
    .first()
    .waitFor();
  await press("Run all");
  await jobs.getByText("Run: all Tasks").waitFor();
  await agent.step();
  await jobs.getByText(/1 of 3 done · ~1 min left/).waitFor();
  await shoot("progress");
  agent.unset("hold");
  await jobs.getByText("All as mapped.").waitFor();
  await panel.getByText("No Tasks.").waitFor();
  await press("History");
  await panel.getByText("Goods can be sent back.").waitFor();
}
