import { isatty } from "node:tty";
import { detectAgent } from "std-env";

/**
 * Agents whose environment variables are also set in a developer's own shell: by the editor (`REPL_ID`,
 * `TERM_PROGRAM`, `EDITOR`), by an editor extension (`CLAUDECODE`) or by a shell profile (`GOOSE_PROVIDER`, `PATH`).
 * The other agents set theirs only for their own commands, which may run in a pseudo-terminal.
 */
const SHARES_DEVELOPER_ENVIRONMENT = /^(?:claude|cursor|devin|goose|junie|kiro|pi|replit)(?![a-z])/;

const hasTerminal = (): boolean => [0, 1, 2].some((descriptor) => isatty(descriptor));

/** The name of the coding agent that runs this process, or null if the environment indicates none. */
export function detectAgentName(): string | null {
  const { name } = detectAgent();
  if (name === undefined) return null;
  return SHARES_DEVELOPER_ENVIRONMENT.test(name) && hasTerminal() ? null : name;
}
