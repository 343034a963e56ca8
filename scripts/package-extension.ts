import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { buildExtension } from "./bundles.ts";
import { repository } from "./definitions.ts";
import { SETTINGS } from "./setting-reference.ts";

// node scripts/package-extension.ts [file.vsix]

const readJson = (path: string): Record<string, string> =>
  JSON.parse(readFileSync(join(repository, path), "utf8")) as Record<string, string>;

const { name, version, description, license } = readJson("package.json");
const manifest = readJson("vscode-ext/manifest.json");
// The scope `application` keeps a workspace from setting what is the user's. So would `machine`, but a
// remote window then passes over the User settings.
const properties = SETTINGS.map(({ name, whose, meaning, schema }, order): [string, object] => [
  `trama.${name}`,
  { ...schema, order, markdownDescription: meaning, scope: whose === "yours" ? "application" : "resource" },
]);
const contributes = {
  ...(manifest.contributes as unknown as object),
  configuration: { title: "Trama", properties: Object.fromEntries(properties) },
};
const packagePath = resolve(process.argv[2] ?? join(repository, `release/${name!}-${version!}.vsix`));
const stage = mkdtempSync(join(tmpdir(), "trama-extension-"));
try {
  await buildExtension(join(stage, "dist"));
  for (const path of [
    "LICENSE",
    "vscode-ext/README.md",
    "vscode-ext/icon.svg",
    "grammar/trama.tmLanguage.json",
  ])
    cpSync(join(repository, path), join(stage, path.replace(/.*\//, "")));
  const files = ["dist", "LICENSE", "README.md", "icon.svg", "trama.tmLanguage.json"];
  writeFileSync(
    join(stage, "package.json"),
    JSON.stringify({ name, version, description, license, ...manifest, contributes, files }, null, 2),
  );
  mkdirSync(join(packagePath, ".."), { recursive: true });
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  rmSync(stage, { recursive: true });
}
