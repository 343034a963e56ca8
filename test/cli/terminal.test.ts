import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { tempFolder } from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

test("progress shows once work has taken a while, and is wiped before anything is printed", async () => {
  const folder = tempFolder();
  writeFiles(folder, {
    "work.mts": `
      import { createProgress, print, STDOUT } from ${JSON.stringify(join(repository, "cli/terminal.ts"))};
      const report = createProgress();
      report("Reading", 0, 2);
      await new Promise((resolve) => setTimeout(resolve, 500));
      report("Reading", 1, 2);
      print(STDOUT, "Approved.");`,
  });
  const command = `"${process.execPath}" "${join(folder, "work.mts")}"`;
  const { stdout } = await execa("script", ["-qec", command, "/dev/null"], { cwd: repository });
  expect(stdout).toBe("\rReading: 1 of 2\x1b[K\r\x1b[KApproved.");
});
