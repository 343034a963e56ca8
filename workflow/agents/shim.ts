import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ownCommand } from "../shipped.ts";

/** Writes a `trama` for the PATH into a folder, and gives its path. In an editor it runs on the editor's own Node. */
export function writeShim(folder: string): string {
  const command = ownCommand();
  const forSh = command.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
  const forCmd = command.map((word) => `"${word.replaceAll("%", "%%")}"`).join(" ");
  mkdirSync(folder, { recursive: true });
  // On Windows both are needed: some agents run their commands in Git's bash.
  writeFileSync(join(folder, "trama"), `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${forSh} "$@"\n`, {
    mode: 0o755,
  });
  if (process.platform !== "win32") return join(folder, "trama");
  writeFileSync(join(folder, "trama.cmd"), `@setlocal\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@${forCmd} %*\r\n`);
  return join(folder, "trama.cmd");
}
