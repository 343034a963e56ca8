import { createHash } from "node:crypto";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, settle, tempFolder, trama, tramaJson } from "../support/projects.ts";
import { writeFiles } from "../support/write-files.ts";

test("`discover` lists what git would, follows no link, and hashes only what changed", async () => {
  const root = tempFolder();
  git(root, "init");
  const names =
    "package.json a.log keep.log build/x src/build/y src/a.ts src/a.gen.ts src/deep/b.gen.ts src/deep/c.log local.txt docs/é b.md".split(
      / (?!b\.md)/,
    );
  writeFiles(root, {
    ...Object.fromEntries(names.map((name) => [name, name])),
    ".gitignore": "*.log\r\n!keep.log\r\n/build/\r\n",
    "src/.gitignore": "*.gen.ts\n",
    "src/deep/.gitignore": "!b.gen.ts\n!c.log\n",
    ".git/info/exclude": "local.txt\n",
  });
  const expected = git(root, "ls-files", "-z", "--others", "--exclude-standard")
    .split("\0")
    .filter(Boolean)
    .sort();
  symlinkSync(tempFolder(), join(root, "elsewhere"));
  await settle();
  const first = tramaJson(root, "discover");
  expect(first.files.map(({ path }) => path).sort()).toEqual(expected);
  expect(first).toMatchObject({
    hashed: expected.length,
    manifests: ["package.json"],
    skipped: [{ path: "elsewhere", reason: "link" }],
  });

  writeFiles(root, { "src/a.ts": "changed" });
  const second = tramaJson(root, "discover");
  expect(second.hashed).toBe(1);
  expect(second.files).toContainEqual({
    path: "src/a.ts",
    size: 7,
    hash: createHash("sha256").update("changed").digest("hex"),
  });
});

test("planted secrets appear in no output and in nothing that Trama writes", () => {
  const root = tempFolder();
  const SECRET = "planted-hunter2";
  const secrets =
    ".env .env.production .netrc .npmrc .pypirc .ssh/config .aws/credentials .azure/x .gnupg/x app/credentials.json secrets.yaml gcp-service-account.json id_rsa tls.key store.jks".split(
      " ",
    );
  const server = { command: `TOKEN=${SECRET} db`, args: [`--key=${SECRET}`], env: { KEY: SECRET } };
  writeFiles(root, {
    ...Object.fromEntries(secrets.map((name) => [name, SECRET])),
    ".mcp.json": JSON.stringify({
      mcpServers: { db: server, web: { url: `https://example.invalid/${SECRET}`, headers: { a: SECRET } } },
    }),
    ".vscode/mcp.json": `// mine\n${JSON.stringify({ servers: { editor: server } })}`,
    ".codex/config.toml": `[mcp_servers.docs]\ncommand = "docs"\nenv = { KEY = "${SECRET}" }\n`,
    ".cursor/mcp.json": `{"mcpServers": ${SECRET}`,
    ".claude/settings.json": JSON.stringify({
      env: { KEY: SECRET },
      hooks: { Stop: [{ hooks: [{ command: `notify ${SECRET}` }] }] },
    }),
    ".claude/skills/deploy/SKILL.md": `---\ndescription: Use to deploy.\n---\n${SECRET}`,
    ".claude/agents/reviewer.md": "",
    "AGENTS.md": SECRET,
  });
  symlinkSync(".env", join(root, "CLAUDE.md"));
  const found = tramaJson(root, "capabilities");
  expect(found.capabilities.map(({ type, name }) => `${type} ${name}`).sort()).toEqual([
    ...["agent reviewer.md", "hook Stop", "instruction AGENTS.md"],
    ...["mcp db", "mcp docs", "mcp editor", "mcp web", "skill deploy"],
  ]);
  expect(found.unread.map(({ path }) => path).sort()).toEqual([".cursor/mcp.json", "CLAUDE.md"]);
  const inventory = tramaJson(root, "discover");
  expect(inventory.files.filter(({ path }) => secrets.includes(path))).toEqual([]);

  const commands = [
    ["start", "--goal", "Audit", "--perspective", "fde"],
    ["mission", "link-capability", "db"],
    ["discover"],
    ["capabilities"],
    ["resume"],
    ["status", "--refresh"],
    ["mission", "export", "--context"],
  ];
  const outputs = commands.flatMap((args) => [trama(root, args), trama(root, [...args, "--json"])]);
  expect(outputs.map(({ status }) => status)).toEqual(outputs.map(() => 0));
  const written = readdirSync(join(root, ".trama"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  expect(JSON.stringify([outputs, written])).not.toContain(SECRET);
});
