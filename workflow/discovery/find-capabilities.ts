import { parse as parseJsonc, type ParseError } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { readFrontMatter } from "../../compiler/front-matter.ts";
import { withLf } from "../../language/line-endings.ts";
import { layoutOf } from "../cards/card-text.ts";
import { readContent } from "../store/read-content.ts";
import type { Capability, CapabilityType } from "./capability.ts";
import { sha256 } from "./file-hashes.ts";
import { walk } from "./walk.ts";

const TOOL = "(?:agents|claude|codex|cursor|gemini|github|omp)";

/** A file that is one capability. */
const WHOLE_FILES: readonly [CapabilityType, RegExp][] = [
  [
    "instruction",
    /^(?:AGENTS|CLAUDE|GEMINI)(?:\.local)?\.md$|^\.cursorrules$|^\.claude\/(?:CLAUDE\.md|rules\/.*\.md)$|^\.cursor\/rules\/.*\.mdc?$|^\.github\/(?:copilot-instructions|instructions\/.*)\.md$/,
  ],
  ["agent", new RegExp(`^\\.${TOOL}/agents/.*\\.(?:md|toml)$`)],
  ["hook", /^\.omp\/hooks\/.*\.[cm]?[jt]s$/],
];
const SKILL = /^(.*\/([^/]+))\/SKILL\.md$/;
/** A file that declares hooks or MCP servers. */
const DECLARING =
  /^\.mcp\.json$|^\.(?:claude|gemini)\/settings(?:\.local)?\.json$|^\.(?:codex|cursor)\/hooks\.json$|^\.github\/hooks\/[^/]+\.json$|^\.(?:cursor|vscode|github|omp)\/mcp\.json$|^\.codex\/config\.toml$/;

const PLACES = [
  ...[
    "AGENTS.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    ".cursorrules",
    ".mcp.json",
    ".vscode/mcp.json",
  ],
  ...["agents", "claude", "codex", "cursor", "gemini", "github", "omp"].flatMap((tool) =>
    "skills agents rules instructions hooks hooks.json mcp.json config.toml settings.json settings.local.json CLAUDE.md copilot-instructions.md"
      .split(" ")
      .map((name) => `.${tool}/${name}`),
  ),
];

const LONGEST_DESCRIPTION = 300;

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === "object" && value !== null ? Object.entries(value) : [];

function descriptionIn(text: string): string {
  const { yaml } = layoutOf(text);
  const front = readFrontMatter(yaml ? text.slice(...yaml) : "");
  return "fields" in front && typeof front.fields.description === "string"
    ? front.fields.description.slice(0, LONGEST_DESCRIPTION)
    : "";
}

/** Only names are kept. Commands, arguments, addresses and environments are where secrets live. */
function declaredIn(path: string, text: string): Capability[] {
  const errors: ParseError[] = [];
  const settings = (
    path.endsWith(".toml")
      ? parseToml(text)
      : (parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {})
  ) as Record<string, unknown>;
  if (errors.length > 0) throw new Error();
  // A new token is no new server.
  const hashOf = (value: unknown): string =>
    sha256(
      JSON.stringify(value, (key, inner: unknown) =>
        /^(?:env|(?:http_)?headers)$/.test(key) ? entriesOf(inner).map(([name]) => name) : inner,
      ),
    );
  const declared = (
    type: CapabilityType,
    [name, value]: [string, unknown],
    description: string,
  ): Capability => ({ id: `${type}:${path}#${name}`, type, name, path, description, hash: hashOf(value) });
  return [
    ...entriesOf(settings.hooks).map((hook) => declared("hook", hook, "")),
    ...entriesOf(settings.mcpServers ?? settings.servers ?? settings.mcp_servers).map((server) =>
      declared(
        "mcp",
        server,
        entriesOf(server[1]).some(([key]) => key === "command") ? "A local program" : "A remote server",
      ),
    ),
  ];
}

/** What the project declares for assistants. Nothing is started. `unread` are the places that may hide more. */
export function findCapabilities(
  root: string,
  skillsFolder: string,
): { capabilities: Capability[]; unread: { path: string; reason: string }[] } {
  const { files, skipped } = walk(root, [...PLACES, skillsFolder]);
  const unread: { path: string; reason: string }[] = [...skipped];
  const capabilities = files.flatMap(({ path, file }): Capability[] => {
    const [, , skill] = SKILL.exec(path) ?? [];
    const type = skill ? "skill" : WHOLE_FILES.find(([, pattern]) => pattern.test(path))?.[0];
    if (!type && !DECLARING.test(path)) return [];
    const text = readContent(file);
    try {
      if (typeof text !== "string") throw new Error();
      if (!type) return declaredIn(path, text);
      const name = skill ?? path.split("/").at(-1)!;
      return [
        {
          id: `${type}:${path}`,
          type,
          name,
          path,
          description: descriptionIn(text),
          hash: sha256(withLf(text)),
        },
      ];
    } catch {
      // A parser's own message would quote the file.
      unread.push({ path, reason: "does not parse" });
      return [];
    }
  });
  return { capabilities, unread };
}
