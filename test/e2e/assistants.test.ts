import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { withHooks } from "../../workflow/assistants/hook-settings.ts";
import { PLACES } from "../../workflow/assistants/places.ts";
import { PLATFORMS } from "../../workflow/assistants/platforms.ts";
import { openProject } from "../../workflow/index.ts";
import { cleanEnv, example, filesOf, pathWithTrama, tempFolder, trama } from "../support/projects.ts";
import { SEEDED } from "../support/random-machines.ts";
import { writeFiles } from "../support/write-files.ts";

const MODEL = ".trama/model/checkout/cart.md";
const likeClaude = {
  prompt: (session_id) => ({ hook_event_name: "UserPromptSubmit", session_id, prompt: "private words" }),
  shell: (command, session_id) => ({
    hook_event_name: "PreToolUse",
    session_id,
    tool_name: "Bash",
    tool_input: { command },
  }),
  denial: (reason) => ({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: reason,
    },
  }),
};

/** Each assistant's input and its way to deny, as it documents them. */
const HOSTS = {
  claude: {
    ...likeClaude,
    edit: (file_path) => ({ ...likeClaude.shell("", "s"), tool_name: "Edit", tool_input: { file_path } }),
  },
  codex: {
    ...likeClaude,
    edit: (path) => ({
      ...likeClaude.shell(`*** Begin Patch\n*** Update File: ${path}\n*** End Patch`, "s"),
      tool_name: "apply_patch",
    }),
  },
  cursor: {
    prompt: (conversation_id) => ({
      hook_event_name: "beforeSubmitPrompt",
      conversation_id,
      prompt: "private words",
    }),
    shell: (command, conversation_id) => ({
      hook_event_name: "preToolUse",
      conversation_id,
      tool_name: "Shell",
      tool_input: { command },
    }),
    edit: (file_path) => ({ conversation_id: "s", tool_name: "Write", tool_input: { file_path } }),
    denial: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  },
  gemini: {
    prompt: (session_id) => ({ hook_event_name: "BeforeAgent", session_id, prompt: "private words" }),
    shell: (command, session_id) => ({
      hook_event_name: "BeforeTool",
      session_id,
      tool_name: "run_shell_command",
      tool_input: { command },
    }),
    edit: (file_path) => ({ session_id: "s", tool_name: "replace", tool_input: { file_path } }),
    denial: (reason) => ({ decision: "deny", reason }),
  },
  copilot: {
    prompt: (sessionId) => ({ sessionId, prompt: "private words" }),
    shell: (command, sessionId) => ({ sessionId, toolName: "bash", toolArgs: JSON.stringify({ command }) }),
    edit: (path) => ({ sessionId: "s", toolName: "edit", toolArgs: { path } }),
    denial: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
  },
};

/** Runs the command that was installed, as the assistant would. */
function hookIn(root: string, platform: string) {
  const { hooks, settings } = PLACES[platform];
  const env = { ...cleanEnv, PATH: pathWithTrama() };
  return (input: object) => {
    const [entry] = parse(readFileSync(join(root, hooks), "utf8")).hooks[
      "prompt" in input ? settings.prompt : settings.tool
    ];
    const command = entry.bash ?? entry.command ?? entry.hooks[0].command;
    const { stdout } = execaSync("sh", ["-c", command], {
      cwd: root,
      env,
      input: JSON.stringify({ cwd: root, ...input }),
    });
    return stdout === "" ? "allowed" : JSON.parse(stdout);
  };
}

describe.for(PLATFORMS)("for %s", (platform) => {
  const { instructions, hooks, settings, skills } = PLACES[platform];
  const own = {
    none: {},
    "the user's": {
      [instructions]: "# Mine\n\nBe brief.\n",
      ...(settings && {
        [hooks]: `{\n\t// mine\n\t"hooks": {\n\t\t"${settings.tool}": [{"command": "mine"} /* last */]\n\t},\n\t"x": 1, // one\n}\n`,
      }),
    },
    Windows: {
      [instructions]: "\ufeff# Mine\r\n\r\nNo line end",
      ...(settings && { [hooks]: '\ufeff{\r\n  "hooks": {}\r\n}\r\n' }),
    },
  };

  test.for(Object.keys(own))("install then uninstall gives back %s files", async (name) => {
    const root = tempFolder();
    writeFiles(root, { ...own[name], [`${skills}/mine/SKILL.md`]: "Mine." });
    const before = filesOf(root);
    const sdk = openProject(root);
    await sdk.install({ platform });
    const guarded = filesOf(root);
    expect(Object.keys(guarded)).toContain(`${skills}/trama-mission/SKILL.md`);
    expect(guarded[instructions]).toContain("trama start");
    if (name === "the user's" && settings)
      expect(guarded[hooks]).toMatch(/\/\/ mine[^]*trama hook[^]*"mine"\} \/\* last \*\/[^]*1, \/\/ one/);
    expect((await sdk.install({ platform })).files).toEqual([]);
    await sdk.install({ platform, missionGate: true });
    await sdk.install({ platform, missionGate: false });
    expect(filesOf(root)).toEqual(guarded);
    await sdk.uninstall({ platform });
    expect(filesOf(root)).toEqual(before);
  });
});

describe.for(Object.keys(HOSTS))("the hook of %s", (platform) => {
  const { prompt, shell, edit, denial } = HOSTS[platform];

  test("turns an edit of the Model into advice, and lets the rest through", () => {
    const root = example("shop");
    trama(root, ["install", "--platform", platform, "--project"]);
    const hook = hookIn(root, platform);
    const advice = denial(expect.stringContaining("trama proposal new"));
    for (const call of [
      edit(join(root, MODEL)),
      edit("src/../.trama/requirements/ui/x.md"),
      shell(`sed -i 's/a;b/c/' ${MODEL}`, "s"),
      shell("cd .trama/model && echo x >> system.md", "s"),
      shell(`bash -c "true && echo x > ${MODEL}"`, "s"),
      shell("rm -rf .trama", "s"),
    ])
      expect(hook(call)).toEqual(advice);
    for (const call of [
      edit(".trama/proposals/x/model/checkout/cart.md"),
      edit("src/model/a.ts"),
      shell(`cat ${MODEL} > notes.txt`, "s"),
      shell("cd .trama/model && ls 2>&1 && cd ../.. && touch notes.txt", "s"),
    ])
      expect(hook(call)).toBe("allowed");
  });

  test("with the gate, holds tools until a Mission is taken up in that turn and session", () => {
    const root = tempFolder();
    trama(root, ["install", "--platform", platform, "--mission-gate"]);
    const hook = hookIn(root, platform);
    const held = denial(expect.stringContaining("trama resume"));
    for (const session of ["a", "b"]) expect(hook(prompt(session))).toBe("allowed");
    for (const command of ["trama --version", "trama status", "trama --json mission list", "trama resume"])
      expect(hook(shell(command, "a"))).toBe("allowed");
    expect(trama(root, ["resume"]).status).toBe(1);
    for (const command of ["ls", "trama status && ls", 'trama start --goal "$(ls)"'])
      expect(hook(shell(command, "a"))).toEqual(held);

    expect(hook(shell("trama start --goal 'Fix a; b & c' --perspective fde", "a"))).toBe("allowed");
    trama(root, ["start", "--goal", "Fix a; b & c", "--perspective", "fde"]);
    expect([hook(shell("ls", "a")), hook(shell("ls", "b"))]).toEqual(["allowed", held]);
    hook(prompt("a"));
    expect(hook(shell("ls", "a"))).toEqual(held);
    expect(execaSync("grep", ["-r", "private words", root], { reject: false }).exitCode).toBe(1);
  });
});

test("omp's module blocks through the same hook", async () => {
  const root = example("shop");
  await openProject(root).install({ platform: "omp", missionGate: true });
  writeFiles(root, {
    "hook.mjs": readFileSync(join(root, PLACES.omp.hooks), "utf8"),
    "host.mjs": `const on = {}; (await import("./hook.mjs")).default({ on: (name, handler) => (on[name] = handler) }); on.before_agent_start({});
      console.log(JSON.stringify([{ toolName: "write", input: { path: "${MODEL}" } }, { toolName: "bash", input: { command: "ls" } }, { toolName: "bash", input: { command: "trama status" } }].map(on.tool_call)));`,
  });
  expect(
    JSON.parse(
      execaSync(process.execPath, ["host.mjs"], { cwd: root, env: { PATH: pathWithTrama() } }).stdout,
    ),
  ).toEqual([
    { block: true, reason: expect.stringContaining("Proposal") },
    { block: true, reason: expect.stringContaining("Mission") },
    null,
  ]);
});

test("Claude's hook answers Cursor in Cursor's format, and garbage or a missing `trama` lets the call through", () => {
  const root = example("shop");
  for (const platform of ["claude", "copilot"])
    trama(root, ["install", "--platform", platform, "--mission-gate"]);
  expect(hookIn(root, "claude")(HOSTS.cursor.edit(MODEL))).toMatchObject({ permission: "deny" });
  for (const input of ["", "{", "null", "[]", "\0\xff", '{"tool_name": 3, "tool_input": null}'])
    for (const args of [["--platform", "claude"], ["--nonsense"]])
      expect(trama(root, ["hook", ...args], { input })).toEqual({ status: 0, stdout: "", stderr: "" });
  const [{ bash }] = parse(readFileSync(join(root, PLACES.copilot.hooks), "utf8")).hooks.preToolUse;
  expect(execaSync("/bin/sh", ["-c", bash], { env: { PATH: delimiter } }).exitCode).toBe(0);
});

test("a settings file that does not parse is reported, and nothing is written", () => {
  const root = tempFolder();
  for (const [text, words] of [
    ['{\n"hooks": ', "on line 2"],
    ['{"hooks": []}', "is not an object"],
    ['{"hooks": {"PreToolUse": 1}}', "is not a list"],
  ]) {
    writeFiles(root, { ".claude/settings.json": text });
    const { status, stderr } = trama(root, ["install", "--platform", "claude"]);
    expect([status, stderr, filesOf(root)]).toEqual([
      1,
      expect.stringMatching(`.claude/settings.json.*${words}`),
      { ".claude/settings.json": text },
    ]);
  }
});

test("a second install keeps the gate, and uninstall keeps what the user made theirs", () => {
  const root = example("shop");
  const mine = { ".claude/skills/trama-design/SKILL.md": "Mine\n" };
  writeFiles(root, mine);
  const install = (...more: string[]) =>
    JSON.parse(trama(root, ["install", "--platform", "claude", "--json", ...more]).stdout).missionGate;
  expect([install("--mission-gate"), install(), install("--no-mission-gate")]).toEqual([true, true, false]);
  const extended = filesOf(root)[".claude/settings.json"].replace("claude", "claude && ./audit.sh");
  writeFiles(root, { ".claude/settings.json": extended });
  trama(root, ["uninstall", "--platform", "claude"]);
  expect(
    Object.entries(filesOf(root))
      .filter(([path]) => path.startsWith(".claude/"))
      .sort(),
  ).toEqual([[".claude/settings.json", extended], ...Object.entries(mine)]);
});

test("assistants that share a file keep it until the last has gone, and `init`'s skills stay", async () => {
  const root = tempFolder();
  const sdk = openProject(root);
  await sdk.init();
  const before = filesOf(root);
  for (const platform of ["codex", "omp"]) await sdk.install({ platform });
  symlinkSync("AGENTS.md", join(root, "CLAUDE.md"));
  await sdk.install({ platform: "claude" });
  for (const platform of ["codex", "claude"]) await sdk.uninstall({ platform });
  expect(filesOf(root)["AGENTS.md"].match(/trama:start/g)).toHaveLength(1);
  await sdk.uninstall({ platform: "omp" });
  expect(filesOf(root)).toEqual(before);
});

test("any settings, however laid out, gain only our hooks and come back byte for byte", async () => {
  const hooks = fc.dictionary(
    fc.constantFrom("Pre", "Other"),
    fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 2 }),
  );
  const settings = fc.record(
    { a: fc.jsonValue({ maxDepth: 2 }), hooks, version: fc.constant(1) },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.property(settings, fc.constantFrom(0, 2, 4, "\t"), (value, indent) => {
      const text = `// top\n${JSON.stringify(value, null, indent)}\n`;
      const plan = { sample: { command: "ours" }, command: "ours", hasVersion: true };
      const installed = withHooks(text, {
        ...plan,
        entries: { Pre: { command: "ours" } },
        added: [],
      }) as never as { text: string; added: string[] };
      const errors = [];
      const old = parse(text);
      expect([parse(installed.text, errors), errors]).toEqual([
        {
          ...old,
          version: 1,
          hooks: { ...old.hooks, Pre: [{ command: "ours" }, ...(old.hooks?.Pre ?? [])] },
        },
        [],
      ]);
      expect(
        withHooks(installed.text, { ...plan, entries: { Pre: undefined }, added: installed.added }),
      ).toEqual({ text, added: [] });
    }),
    SEEDED,
  );
});
