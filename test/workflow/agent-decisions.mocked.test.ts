import { isatty } from "node:tty";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { Host } from "../../panel/server/host.ts";
import { callerOf } from "../../workflow/caller.ts";
import { answerHook } from "../../workflow/hooks/answer-hook.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";

vi.mock("node:tty", async (importOriginal) => ({
  ...(await importOriginal<typeof import("node:tty")>()),
  isatty: vi.fn(),
}));
beforeEach(() => void vi.mocked(isatty).mockReturnValue(false));

const EDIT = { [ORDER]: ["One purchase", "A purchase"] as [string, string] };

test.each([
  ["CLAUDECODE", "1", "claude", null],
  ["CURSOR_AGENT", "1", "cursor", null],
  ["REPL_ID", "abc", "replit", null],
  ["TERM_PROGRAM", "kiro", "kiro", null],
  ["GOOSE_PROVIDER", "ollama", "goose", null],
  ["TERM_PROGRAM", "vscode", null, null],
  ["GEMINI_CLI", "1", "gemini", "gemini"],
  ["CODEX_THREAD_ID", "1", "codex", "codex"],
  ["COPILOT_AGENT", "1", "copilot", "copilot"],
])("with %s=%s the agent is %s, and in a terminal %s", (name, value, withoutTerminal, withTerminal) => {
  vi.stubEnv(name, value);
  expect(callerOf(undefined).agent).toBe(withoutTerminal);
  vi.mocked(isatty).mockReturnValue(true);
  expect(callerOf(undefined).agent).toBe(withTerminal);
});

test("a detected agent needs `asked`, and the cards record who decided", async () => {
  const { trama, propose, refused } = openShop();
  const id = await propose(EDIT);
  const drift = await trama.driftNew(DRIFT);
  vi.stubEnv("CLAUDECODE", "1");
  await refused("developer-only", () => trama.proposalApprove({ id }));
  await refused("developer-only", () => trama.driftResolve({ id: drift.id, dismiss: true }));
  await trama.proposalApprove({ id, asked: "Go ahead" });
  await trama.driftResolve({ id: drift.id, dismiss: true, asked: "Go ahead" });
  const expectedRecord = { decidedBy: "agent:claude", asked: "Go ahead" };
  expect(await trama.proposalShow({ id })).toMatchObject(expectedRecord);
  expect(await trama.driftShow({ id: drift.id })).toMatchObject(expectedRecord);
});

test.each(["CLAUDECODE", "TRAMA_AGENT"])(
  "a click in the panel is the developer's although the server inherited %s",
  async (name) => {
    const { root, trama, propose } = openShop();
    const id = await propose(EDIT);
    const drift = await trama.driftNew(DRIFT);
    vi.stubEnv(name, "1");
    const host = new Host(root, {});
    expect(await host.call("proposalApprove", { id })).toMatchObject({ result: { status: "approved" } });
    await host.call("driftResolve", { id: drift.id, dismiss: true });
    expect(await trama.proposalShow({ id })).toMatchObject({ decidedBy: "developer" });
    expect(await trama.driftShow({ id: drift.id })).toMatchObject({ decidedBy: "developer" });
  },
);

describe("the hook", () => {
  const answerToolCall = (command: string, tool = "Bash") =>
    answerHook(["hook", "--platform", "claude"], () =>
      JSON.stringify({
        hook_event_name: "PreToolUse",
        tool_name: tool,
        tool_input: { command },
        cwd: "/app",
      }),
    );

  test.each([
    "trama proposal approve P1",
    "trama proposal reject P1 --feedback 'say --asked first'",
    "trama --as bot --json proposal discard P1",
    "trama drift resolve D1 --fix-code",
    'trama proposal approve P1 --asked ""',
    "cd app && npm exec --no -- trama proposal approve P1 2>&1 | tail",
    'trama proposal approve P1 --asked "yes"; trama proposal approve P2',
    'bash -lc "trama proposal approve P1"',
    "for id in P1 P2; do ./node_modules/.bin/trama proposal approve $id; done",
    "result=$(npx trama proposal approve P1)",
    "trama proposal \\\n  approve P1",
    "trama assess abc --result met --verifier human:Ann",
    'trama evidence add --attestation "It works"',
  ])("denies %j", (command) =>
    expect(JSON.parse(answerToolCall(command)).hookSpecificOutput).toMatchObject({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining("--asked"),
    }),
  );

  test.each([
    'trama proposal approve P1 --asked "Yes; it\'s \\"fine\\""',
    "trama proposal approve P1 \\\n  --asked=yes",
    "trama drift resolve D1 --autopilot",
    `trama drift resolve D1 --input - <<'JSON'\n{"dismiss": true, "asked": "No"}\nJSON`,
    "trama proposal approve --help",
    "trama proposal resolve-drift P1 D1 --decision dismissed",
    "trama assess abc --result met --verifier mechanism:vitest",
    'trama job done run-ab12 --summary "Run trama proposal approve P1"',
    'git commit -m "trama proposal approve P1"',
    "echo Now run trama proposal approve P1",
    "cat > notes.md <<EOF\ntrama proposal approve P1\nEOF",
  ])("allows %j", (command) => expect(answerToolCall(command)).toBe(""));

  test("allows a patch that mentions a decision", () =>
    expect(answerToolCall("*** Update File: a.md\n trama proposal approve P1", "apply_patch")).toBe(""));
});
