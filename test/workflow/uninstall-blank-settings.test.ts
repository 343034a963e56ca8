import { expect, test } from "vitest";
import { openProject } from "../../workflow/index.ts";
import { filesOf, projectWith } from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

test.for([
  ["claude", ".claude/settings.json", ""],
  ["cursor", ".cursor/hooks.json", "\ufeff \r\n"],
] as const)("uninstall of %s restores a blank %s", async ([platform, path, text]) => {
  const root = projectWith();
  writeFiles(root, { [path]: text });
  const sdk = openProject(root);
  await sdk.uninstall({ platform });
  expect(filesOf(root)[path]).toBe(text);
  await sdk.install({ platform });
  await sdk.install({ platform, missionGate: true });
  expect(filesOf(root)[path]).toContain("trama hook");
  await sdk.uninstall({ platform });
  expect(filesOf(root)[path]).toBe(text);
});
