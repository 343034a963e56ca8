import { WORDS, type Words } from "../../../workflow/missions/report-words.ts";
import { Badge } from "../parts.tsx";

const GOOD = ["changed", "✓ "] as const;
const BAD = ["removed", "✗ "] as const;
const DOUBTFUL = ["warning", "▲ "] as const;

const LOOKS: Partial<Record<keyof Words, readonly [tone: string, sign: string]>> = {
  verified: GOOD,
  met: GOOD,
  completed: GOOD,
  observed: GOOD,
  ready: GOOD,
  not_achieved: BAD,
  not_met: BAD,
  failed: BAD,
  evidence_changed: DOUBTFUL,
  changed: DOUBTFUL,
  missing: DOUBTFUL,
  stale: DOUBTFUL,
  forked: DOUBTFUL,
  blocked: DOUBTFUL,
  in_progress: ["accent", ""],
};

export function StateBadge({ state }: { state: keyof Words }) {
  const [tone, sign] = LOOKS[state] ?? ["plain", ""];
  return <Badge tone={tone}>{sign + WORDS.en[state]}</Badge>;
}
