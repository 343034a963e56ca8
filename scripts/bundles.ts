import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { CHUNKS, inlineLoader, lazyImports } from "./chunks.ts";
import { definitions, repository } from "./definitions.ts";
import { licenceNotices } from "./licence-notices.ts";

/** esbuild options by output path. The path is relative to the output directory. */
type Bundles = Readonly<Record<string, BuildOptions>>;

const FILE_URL_BANNER = 'const __fileUrl = require("node:url").pathToFileURL(__filename).href;';

const BROWSER_OPTIONS: BuildOptions = {
  platform: "browser",
  format: "iife",
  target: "chrome123",
  minify: true,
  plugins: [],
};

const EXTENSION_HOST_OPTIONS: BuildOptions = {
  external: ["vscode", "./language-client.js"],
  minify: true,
  plugins: [],
  supported: { "dynamic-import": false },
};

/** The `trama` command, its chunks and the panel. Both the npm package and the `.vsix` contain them. */
const COMMAND_BUNDLES: Bundles = {
  "trama.cjs": { entryPoints: ["cli/launcher.ts"], banner: { js: "#!/usr/bin/env node" } },
  "load-chunk.cjs": { entryPoints: ["scripts/load-chunk.ts"] },
  "panel/app.js": { entryPoints: ["panel/app/main.tsx"], ...BROWSER_OPTIONS },
  "panel/elk.js": { entryPoints: ["elkjs/lib/elk-worker.min.js"], ...BROWSER_OPTIONS },
  ...Object.fromEntries(
    CHUNKS.map(({ name, entry, functions }): [string, BuildOptions] => [
      `${name}.cjs`,
      {
        stdin: {
          contents: `export { ${functions.join(", ")} } from "${entry.endsWith(".ts") ? `./${entry}` : entry}";`,
          resolveDir: repository,
        },
        banner: { js: ["prettier", "browser"].includes(name) ? FILE_URL_BANNER : "" },
        plugins: ["browser", "agent", "prompt"].includes(name) ? [] : [lazyImports(name)],
      },
    ]),
  ),
};

/** Writes `bundles` and the licence notices of the packages that they contain. */
async function writeBundles(outputDirectory: string, target: string, bundles: Bundles): Promise<void> {
  const define = { ...definitions(), "import.meta.url": "__fileUrl" };
  const results = await Promise.all(
    Object.entries(bundles).map(([path, options]) =>
      build({
        absWorkingDir: repository,
        outfile: join(outputDirectory, path),
        bundle: true,
        platform: "node",
        format: "cjs",
        target,
        minifyWhitespace: true,
        minifySyntax: true,
        lineLimit: 200,
        legalComments: "none",
        define,
        alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
        external: ["./load-chunk.cjs", "web-worker"],
        plugins: [lazyImports("")],
        ...options,
        metafile: true,
      }),
    ),
  );
  const inputPaths = results
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.keys(inputs));
  writeFileSync(join(outputDirectory, "THIRD-PARTY-NOTICES.txt"), licenceNotices(inputPaths));
}

/** Builds the npm package and the entry point of the single executable, for the Node in `engines`. */
export const buildPackage = (outputDirectory: string): Promise<void> =>
  writeBundles(outputDirectory, "node26", {
    ...COMMAND_BUNDLES,
    "sdk.cjs": { entryPoints: ["workflow/index.ts"], minifyWhitespace: false },
    "executable.cjs": {
      entryPoints: ["scripts/executable.ts"],
      external: [],
      plugins: [inlineLoader, lazyImports("")],
    },
  });

/** Builds the contents of the `.vsix`, for the Node of the VS Code version in `vscode-ext/manifest.json`. */
export const buildExtension = (outputDirectory: string): Promise<void> =>
  writeBundles(outputDirectory, "node22", {
    ...COMMAND_BUNDLES,
    "extension.js": { entryPoints: ["vscode-ext/extension.ts"], ...EXTENSION_HOST_OPTIONS },
    "language-client.js": { entryPoints: ["vscode-ext/language-client.ts"], ...EXTENSION_HOST_OPTIONS },
    "editor-host.cjs": { entryPoints: ["panel/server/editor-host.ts"] },
  });
