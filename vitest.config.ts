import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { definitions } from "./scripts/definitions.ts";
import { SlowestFirstSequencer } from "./test/support/slowest-first-sequencer.ts";

/** Test files share their imported modules, which is faster. One that calls `vi.mock` needs its own. */
const MOCKING_TESTS = "test/**/*.mocked.test.ts";

const createProject = (name: string, directories: string[], overrides = {}) => ({
  extends: false,
  define: definitions(),
  test: {
    name,
    include: directories.map((directory) => `test/${directory}/**/*.test.ts`),
    exclude: [MOCKING_TESTS],
    setupFiles: ["test/support/clear-agent-environment.ts", "test/support/log-life-cycles.ts"],
    // Tests often wait for a child process, so one worker more than there are cores keeps all of them busy.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    unstubEnvs: true,
    env: { TRAMA_AGENT: "", XDG_CONFIG_HOME: "/nonexistent" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    ...overrides,
  },
});

export default defineConfig({
  test: {
    sequence: { sequencer: SlowestFirstSequencer },
    globalSetup: [
      "test/support/temp-root.ts",
      "test/support/report-skipped.ts",
      "test/support/life-cycle-log.ts",
    ],
    projects: [
      createProject("unit", ["language", "compiler", "diagram-sprotty", "workflow", "cli"]),
      createProject("unit-mocked", [], { include: [MOCKING_TESTS], exclude: [], isolate: true }),
      createProject("e2e", ["e2e", "language-server", "panel"]),
      createProject("vscode", ["vscode-ext"], { globalSetup: ["test/support/install-extension.ts"] }),
    ],
  },
});
