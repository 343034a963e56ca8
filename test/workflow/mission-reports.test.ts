import { expect, test } from "vitest";
import { shopOnMission } from "../support/missions.ts";
import { filesOf } from "../support/projects.ts";

test("a report keeps a user's text as text, in both languages, and a pack holds only what is selected", async () => {
  const { root, trama, assessed, evidence, read } = await shopOnMission();
  const text = "<script>x</script> | [a](https://example.invalid) ![b](c) `d`";
  await trama.missionEdit({ goal: text, context: "Private." });
  await trama.criterionAdd({ text });
  await assessed("unshared", "not_met");
  await trama.status({ refresh: true, language: "pt-BR" });
  const html = read(".trama/local/reports/status.html");
  expect(html).toContain(`<td>${text.replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</td>`);
  expect(html).toMatch(/lang="pt-BR"[^]*Não alcançado[^]*Engenharia de produto \(escolhida\)[^]*<td>pessoa/);
  expect(html).not.toMatch(/<(?:script|a|img|code)\b/);

  const chosen = await evidence("shared.txt", "The content.");
  const before = filesOf(root);
  const pack = JSON.stringify(await trama.missionExport({ evidence: [chosen] }));
  expect([pack.includes("shared.txt"), /Private|unshared|The content/.test(pack), filesOf(root)]).toEqual([
    true,
    false,
    before,
  ]);
});
