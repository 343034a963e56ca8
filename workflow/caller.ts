import { detectAgentName } from "./detect-agent.ts";
import { refuse } from "./refusal.ts";

export interface Caller {
  /** The name under which an agent holds Tasks; null for the developer. */
  readonly agent: string | null;
}

/** Inside a job, any other name is that of a sub-agent, so the job's end frees what it holds. */
function resolveAgentName(as: string | undefined): string | null {
  const { TRAMA_AGENT, TRAMA_JOB: job } = process.env;
  const name = [as, TRAMA_AGENT].map((candidate) => candidate?.trim()).find(Boolean) ?? detectAgentName();
  return name === null || !job || `${name}/`.startsWith(`${job}/`) ? name : `${job}/${name}`;
}

/** With `as` null, the caller is the developer regardless of the environment, as for a click in the panel. */
export function callerOf(as: string | null | undefined): Caller {
  let agent: string | null | undefined = as === null ? null : undefined;
  return {
    // Lazy, so that operations that ignore the caller do not load `std-env`.
    get agent() {
      if (agent === undefined) agent = resolveAgentName(as ?? undefined);
      return agent;
    },
  };
}

/** The fields that a decision adds to its card. */
export interface DecisionRecord {
  /** `developer`, `autopilot`, or `agent:<name>` for an agent that quotes the developer in `asked`. */
  readonly decidedBy: string;
  readonly asked?: string;
}

/**
 * Refuses a decision from an agent unless `asked` quotes the developer. This prevents accidents; a caller
 * can still hide that it is an agent.
 */
export function developerDecision(
  { agent }: Caller,
  asked: string | undefined,
  action: string,
): DecisionRecord {
  const decidedBy = agent === null ? "developer" : `agent:${agent}`;
  if (asked?.trim()) return { decidedBy, asked: asked.trim() };
  if (agent === null) return { decidedBy };
  return refuse(
    "developer-only",
    `Only the developer may ${action}, and the caller is the agent \`${agent}\`.`,
    'Ask them. Once they have said so, repeat this with `--asked "<their words>"`.',
  );
}
