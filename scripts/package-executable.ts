import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { execaSync } from "execa";
import { repository } from "./definitions.ts";

// node scripts/package-executable.ts [file]

if ("node_shared" in process.config.variables && process.config.variables.node_shared === true)
  throw new Error("This Node needs a shared library. Build the executable with one from nodejs.org.");

const { platform, arch } = process;
const dist = join(repository, "dist");
const output = resolve(
  process.argv[2] ??
    join(repository, `release/trama-${platform}-${arch}${platform === "win32" ? ".exe" : ""}`),
);

// pkg's command downloads a Node to build on. This function of it takes the one that is running.
const { default: sea } = createRequire(import.meta.url)("@yao-pkg/pkg/lib-es5/sea.js") as {
  default: (entry: string, options: object) => Promise<void>;
};

const projectDirectory = mkdtempSync(join(tmpdir(), "trama-executable-"));
try {
  const assets = readdirSync(dist, { recursive: true, encoding: "utf8" })
    .filter(
      (path) =>
        !/^(?:types|sdk|executable|trama\.cjs|load-chunk)/.test(path) && statSync(join(dist, path)).isFile(),
    )
    .map((path): [string, string] => [path.replaceAll(sep, "/"), join(dist, path)]);
  mkdirSync(dirname(output), { recursive: true });
  rmSync(output, { force: true });
  await sea(join(dist, "executable.cjs"), {
    useLocalNode: true,
    signature: true,
    seaConfig: { useCodeCache: true, assets: Object.fromEntries(assets) },
    targets: [
      {
        nodeRange: "node26",
        platform: { darwin: "macos", win32: "win" }[platform as string] ?? platform,
        arch,
        output,
      },
    ],
  });

  // pkg reports success even when it has left a plain copy of Node.
  const run = (...args: string[]): string => execaSync(output, [...args, "--root", projectDirectory]).stdout;
  run("init", "--example");
  if (!run("diagram", "order").startsWith("<svg")) throw new Error(`${output} does not work.`);
  console.log(`${output}: ${run("analyze", "--strict")}`);
} finally {
  rmSync(projectDirectory, { recursive: true, force: true });
}
