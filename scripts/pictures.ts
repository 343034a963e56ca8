// Regenerates the pictures in the docs, from the panel's tests.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./definitions.ts";

const PICTURES = {
  proposal: "proposal-light",
  machine: "machine-light",
  questions: "questions-dark",
  board: "board-dark",
  run: "conversation-run",
  mission: "mission",
};

const screenshots = join(repository, "release/screenshots");
execFileSync(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "test/panel"], {
  cwd: repository,
  env: { ...process.env, TRAMA_SCREENSHOTS: screenshots },
  stdio: "inherit",
});
for (const [name, screenshot] of Object.entries(PICTURES))
  cpSync(join(screenshots, `${screenshot}.png`), join(repository, `docs/pictures/${name}.png`));
execFileSync(
  process.execPath,
  ["dist/trama.cjs", "diagram", "cart", "--root", "examples/shop", "--out", "docs/pictures/cart.svg"],
  { cwd: repository, stdio: "inherit" },
);
