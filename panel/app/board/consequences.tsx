import { traceSentence } from "../../../compiler/reports/trace-lines.ts";
import type { Result } from "../../protocol.ts";
import { Badge, Prose } from "../parts.tsx";

const MAX_NOTICE_FINDING_COUNT = 3;
const INCOMPLETE_SEARCH = "The search was too large to tell which findings are gained.";

/** Returns the notice that follows an approval, or undefined if it gained no finding. */
export function formatFindingsNotice({
  gained,
  complete,
}: Result<"proposalShow">["findings"]): string | undefined {
  const sentences = [
    ...gained.slice(0, MAX_NOTICE_FINDING_COUNT).map(({ message }) => `New finding: ${message}`),
    ...(gained.length > MAX_NOTICE_FINDING_COUNT ? [`Verify lists all ${gained.length}.`] : []),
    ...(complete ? [] : [`${INCOMPLETE_SEARCH} Run \`trama verify\`.`]),
  ];
  return sentences.length === 0 ? undefined : `The Proposal is approved. ${sentences.join(" ")}`;
}

/** The warnings and findings that a Proposal brings or removes. */
export const Consequences = ({
  proposal: { id, number, warnings, findings },
}: {
  proposal: Result<"proposalShow">;
}) => (
  <>
    {warnings.gained.map(({ message }) => (
      <p class="finding">
        <Badge tone="warning">▲ new warning</Badge> <Prose inline text={message} />
      </p>
    ))}
    {findings.gained.map(({ message, hint, trace }) => (
      <p class="finding">
        <Badge tone="warning">▲ new finding</Badge> <Prose inline text={message} />{" "}
        <small>
          {traceSentence(trace)} <Prose inline text={hint} />
        </small>
      </p>
    ))}
    {!findings.complete && (
      <p class="finding">
        <Badge tone="warning">▲ not verified</Badge>{" "}
        <Prose inline text={`${INCOMPLETE_SEARCH} Run \`trama verify --proposal ${number ?? id}\`.`} />
      </p>
    )}
    {findings.lost.map(({ message }) => (
      <p class="finding">
        <Badge tone="changed">✓ finding gone</Badge> <Prose inline text={message} />
      </p>
    ))}
    {warnings.lost.map(({ message }) => (
      <p class="finding">
        <Badge tone="changed">✓ warning gone</Badge> <Prose inline text={message} />
      </p>
    ))}
  </>
);
