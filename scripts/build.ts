import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { programFor } from "../cli/first-word.ts";
import { buildPackage } from "./bundles.ts";
import { repository } from "./definitions.ts";

const dist = join(repository, "dist");

/** Runs typical commands in one process, then keeps what V8 compiled for them. */
function compileAhead(): void {
  const folder = mkdtempSync(join(tmpdir(), "trama-build-"));
  const commands = [
    ["init", "--example"],
    ["analyze"],
    ["analyze", "--json"],
    ["verify"],
    ["machine", "order"],
    ["search", "order"],
    ["proposal", "new", "Warm"],
    ["proposal", "edit", "P1", "order"],
    ["proposal", "submit", "P1"],
    ["proposal", "approve", "P1", "--asked", "Warm"],
    ["task", "new", "Warm", "--ref", "order/Paid"],
    ["task", "next", "--claim"],
    ["task", "show", "T1"],
    ["task", "list"],
    ["task", "move", "T1", "done"],
    ["board"],
    ["start", "--goal", "Warm", "--perspective", "mixed"],
    ["criterion", "add", "--text", "Warm"],
    ["resume"],
    ["diagram", "order"],
    ["diagram", "cart"],
    ["diagram", "payment"],
    ["diagram", "delivery"],
    ["diagram"],
  ];
  const program = `
    const { loadChunk, saveCompiledCode } = require(${JSON.stringify(join(dist, "load-chunk.cjs"))});
    (async () => {
      for (const [chunk, argv] of ${JSON.stringify(commands.map((argv) => [programFor(argv[0]!), argv]))}) {
        await new Promise((resolve) => setTimeout(resolve, 60));
        process.exitCode ||= await Object.values(loadChunk(chunk))[0](argv);
      }
      saveCompiledCode();
    })();`;
  writeFileSync(join(folder, "warm.cjs"), program);
  try {
    execFileSync(process.execPath, ["warm.cjs"], { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

mkdirSync(dist, { recursive: true });
for (const name of readdirSync(dist)) if (name !== "types") rmSync(join(dist, name), { recursive: true });
await buildPackage(dist);
compileAhead();
