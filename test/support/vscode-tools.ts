import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const CHROMIUM = [
  process.env.TRAMA_CHROMIUM ?? [],
  // The headless shell is the same engine without a browser window, and starts in a third of the time.
  ["chromium-headless-shell", "chromium"].flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name)),
  ),
]
  .flat()
  .find(existsSync);

/** A conda environment that holds code-server, which is VS Code in a browser. */
export const CODE_SERVER = process.env.TRAMA_CODE_SERVER ?? "";
export const ENTRY = join(CODE_SERVER, "share/code-server/out/node/entry.js");

export const missingForVsCode = [
  !CHROMIUM && "Chromium (on the PATH, or TRAMA_CHROMIUM)",
  !existsSync(ENTRY) && "code-server (TRAMA_CODE_SERVER)",
].filter(Boolean);
