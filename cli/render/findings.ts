import { traceSentence } from "../../compiler/reports/trace-lines.ts";
import type { findingChanges } from "../../workflow/views/finding-changes.ts";
import { lines, listSection } from "../markdown.ts";

type Findings = ReturnType<typeof findingChanges>;

export const formatFinding = ({ kind, message }: Findings["gained"][number]): string => `${kind}: ${message}`;

/**
 * Lists the gained findings under `heading`, and reports an incomplete search. `proposalLabel` names the
 * Proposal while it is undecided.
 */
export const renderGainedFindings = (
  { gained, complete }: Findings,
  proposalLabel?: string,
  heading = "Findings of `verify` gained:",
): string =>
  lines(
    listSection(
      heading,
      gained.map((finding) => `${formatFinding(finding)} ${traceSentence(finding.trace)}`),
    ),
    !complete &&
      `${gained.length > 0 ? "\n" : ""}The search was too large to tell which findings are gained: run \`trama verify${proposalLabel === undefined ? "" : ` --proposal ${proposalLabel}`}\`.`,
  );
