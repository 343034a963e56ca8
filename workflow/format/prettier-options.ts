import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { clearConfigCache, resolveConfig, resolveConfigFile, type Options } from "prettier";
import { parseDocument } from "yaml";
import { code } from "../../compiler/wording.ts";
import { refuse } from "../refusal.ts";

const DATA_FILE = /^(?:package\.(?:json|yaml)|\.prettierrc(?:\.(?:json5?|ya?ml|toml))?)$/;

/** A configuration that is a program, or that names a package, is one that Prettier would run. */
function isData(configFile: string): boolean {
  const name = basename(configFile);
  if (!DATA_FILE.test(name)) return false;
  const document = parseDocument(readFileSync(configFile, "utf8"), { logLevel: "silent" });
  const isName = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*["'][^"']*["']\s*(?:\/[/*]|$)/.test(
    readFileSync(configFile, "utf8"),
  );
  return (
    name.endsWith(".toml") ||
    (!isName &&
      typeof (name.startsWith("package.") ? document.get("prettier") : document.toJS()) !== "string")
  );
}

/** The project's own Prettier options for each file. A repository's files never get to run a program here. */
export async function prettierOptions(files: readonly string[]): Promise<Options[]> {
  await clearConfigCache();
  const configFiles = new Map<string, string | null>();
  const areData = new Map<string | null, boolean>([[null, true]]);
  const options: Options[] = [];
  for (const file of files) {
    const folder = dirname(file);
    if (!configFiles.has(folder)) configFiles.set(folder, await resolveConfigFile(file));
    const config = configFiles.get(folder) ?? null;
    try {
      if (!areData.has(config)) areData.set(config, isData(config!));
      const found =
        areData.get(config) && (await resolveConfig(file, { editorconfig: true, ...(config && { config }) }));
      options.push(found || {});
    } catch (error) {
      refuse(
        "invalid-settings",
        `${code(config ?? ".editorconfig")} cannot be read: ${(error as Error).message.split("\n")[0]!}`,
      );
    }
  }
  return options;
}
