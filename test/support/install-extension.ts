import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { repository } from "../../scripts/definitions.ts";
import { CODE_SERVER, ENTRY, missingForVsCode } from "./vscode-tools.ts";

/** Those that act on Markdown, and the themes. VS Code's 90 others only slow each start. */
const BUILT_IN_EXTENSIONS = ["markdown-basics", "markdown-language-features", "theme-defaults"];

/**
 * Packages the `.vsix` and installs it with VS Code's own command, once for all tests of a run. Returns the
 * function that deletes the installation.
 */
export default function installExtension() {
  if (missingForVsCode.length > 0) return;
  const home = mkdtempSync(join(tmpdir(), "trama-vscode-"));
  const vsix = join(home, "trama.vsix");
  const extensionsDirectory = (process.env.TRAMA_TEST_EXTENSIONS = join(home, "extensions"));
  execFileSync(process.execPath, ["scripts/package-extension.ts", vsix], { cwd: repository });
  const directories = ["--user-data-dir", join(home, "user"), "--extensions-dir", extensionsDirectory];
  execFileSync(join(CODE_SERVER, "bin/node"), [ENTRY, ...directories, "--install-extension", vsix], {
    env: { HOME: home, EXTENSIONS_GALLERY: "{}" },
  });
  const builtInDirectory = (process.env.TRAMA_TEST_BUILT_IN_EXTENSIONS = join(home, "built-in"));
  mkdirSync(builtInDirectory);
  for (const name of BUILT_IN_EXTENSIONS)
    symlinkSync(
      join(CODE_SERVER, "share/code-server/lib/vscode/extensions", name),
      join(builtInDirectory, name),
    );
  return () => rmSync(home, { recursive: true, force: true });
}
