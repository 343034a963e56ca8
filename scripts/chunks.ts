import { basename, join } from "node:path";
import type { Plugin } from "esbuild";
import { repository } from "./definitions.ts";

export interface Chunk {
  readonly name: string;
  /** The module that it is built from. Each chunk has its own copy of what it imports, so `instanceof` does not hold across chunks. */
  readonly entry: string;
  readonly functions: readonly string[];
}

/** What is loaded only when one of its functions is first called. The source imports these as usual. */
export const CHUNKS: readonly Chunk[] = [
  { name: "model", entry: "cli/commands/model.ts", functions: ["runModelCommand"] },
  { name: "drawing", entry: "cli/commands/drawing.ts", functions: ["runDrawingCommand"] },
  { name: "parser", entry: "compiler/check-file.ts", functions: ["checkFile", "documentOf"] },
  { name: "cli", entry: "cli/commands/all.ts", functions: ["runAnyCommand"] },
  {
    name: "cards",
    entry: "workflow/cards/card-format.ts",
    functions: ["readCard", "newCardText", "editFields", "placeRefs"],
  },
  { name: "verify", entry: "compiler/verify/verify-model.ts", functions: ["verifyModel"] },
  {
    name: "notations",
    entry: "compiler/notations/notations.ts",
    functions: ["convertDiagram", "writeMermaid", "writeScxml", "writeXState"],
  },
  { name: "walk", entry: "workflow/discovery/walk.ts", functions: ["walk"] },
  { name: "capabilities", entry: "workflow/discovery/find-capabilities.ts", functions: ["findCapabilities"] },
  { name: "hook-settings", entry: "workflow/assistants/hook-settings.ts", functions: ["withHooks"] },
  { name: "contract", entry: "workflow/missions/step-contract.ts", functions: ["stepContract"] },
  { name: "report", entry: "workflow/missions/write-report.ts", functions: ["writeReport"] },
  { name: "prompt", entry: "cli/ask-perspective.ts", functions: ["askPerspective"] },
  {
    name: "completion",
    entry: "cli/shell-completion.ts",
    functions: ["printCompletionScript", "printCompletions"],
  },
  { name: "server", entry: "language-server/start.ts", functions: ["startServer"] },
  { name: "formatter", entry: "compiler/format-file.ts", functions: ["formatFile"] },
  {
    name: "prettier",
    entry: "prettier",
    functions: ["format", "clearConfigCache", "resolveConfig", "resolveConfigFile"],
  },
  { name: "serve", entry: "panel/server/serve.ts", functions: ["serve"] },
  { name: "browser", entry: "panel/server/open-browser.ts", functions: ["openBrowser"] },
  { name: "agent", entry: "workflow/agents/agent-process.ts", functions: ["startAgentProcess"] },
  { name: "acp", entry: "workflow/agents/acp-client.ts", functions: ["converse"] },
  { name: "which", entry: "workflow/agents/look-up.ts", functions: ["lookUp"] },
  { name: "elk", entry: "diagram-sprotty/run-elk.ts", functions: ["runElk"] },
  { name: "svg", entry: "diagram-sprotty/render-svg.ts", functions: ["renderSvg"] },
  {
    name: "yaml",
    entry: "yaml",
    functions: ["parseDocument", "stringify", "isMap", "isNode", "isScalar", "isSeq"],
  },
  { name: "std-env", entry: "std-env", functions: ["detectAgent"] },
  { name: "files", entry: "workflow/bundled-files.ts", functions: ["bundledFiles"] },
];

/** Node's own modules that take milliseconds to load and that most commands never use. */
const LAZY_BUILTINS: Readonly<Record<string, readonly string[]>> = {
  "node:crypto": ["createHash", "randomInt", "randomBytes", "timingSafeEqual"],
  "node:child_process": ["spawn", "spawnSync"],
  "node:readline": ["createInterface"],
  "node:stream/consumers": ["text", "json"],
  "node:timers/promises": ["setTimeout"],
  "node:tty": ["isatty"],
};

/** esbuild applies this itself. Calling the plugin for every import would double the time of a build. */
const LAZY_IMPORT_FILTER = new RegExp(
  `(?:^|/)(?:${[...CHUNKS.map(({ entry }) => basename(entry)), ...Object.keys(LAZY_BUILTINS)].join("|")})$`,
);

const forwarders = (functions: readonly string[], module: string): string =>
  functions.map((name) => `export const ${name} = (...args) => ${module}.${name}(...args);`).join("\n");

/** Replaces each import of another chunk, or of a lazy built-in, with functions that load it when called. */
export function lazyImports(self: string): Plugin {
  const others = CHUNKS.filter(({ name }) => name !== self);
  return {
    name: "lazy-imports",
    setup(build) {
      build.onResolve({ filter: LAZY_IMPORT_FILTER }, ({ path, resolveDir, namespace }) => {
        if (namespace === "lazy" && path in LAZY_BUILTINS) return { path, external: true };
        const file = join(resolveDir, path);
        const chunk = others.find(({ entry }) => entry === path || join(repository, entry) === file);
        const lazy = chunk?.name ?? (path in LAZY_BUILTINS ? path : undefined);
        return lazy === undefined ? undefined : { path: lazy, namespace: "lazy", sideEffects: false };
      });
      build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => {
        const chunk = others.find(({ name }) => name === path);
        const contents = chunk
          ? forwarders(chunk.functions, `require("./load-chunk.cjs").loadChunk("${path}")`)
          : `${forwarders(LAZY_BUILTINS[path]!, `require("${path}")`)}
            export default { ${LAZY_BUILTINS[path]!.join(", ")} };`;
        return { contents };
      });
    },
  };
}

/** The single executable can require no file, so it holds the loader itself. */
export const inlineLoader: Plugin = {
  name: "inline-loader",
  setup(build) {
    build.onResolve({ filter: /load-chunk\.cjs$/ }, () => ({
      path: join(repository, "scripts/load-chunk.ts"),
    }));
  },
};
