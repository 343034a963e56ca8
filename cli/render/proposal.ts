import { describeProblem, NO_COLOURS } from "../../compiler/reports/text-report.ts";
import { code } from "../../compiler/wording.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type * as operations from "../../workflow/operations/index.ts";
import type { View } from "../command.ts";
import { codes, fenced, lines, listSection, paragraphs } from "../markdown.ts";
import { renderBehaviour } from "./behaviour.ts";
import { annotated, DECISIONS, labelOf, nameOf, proposalLine } from "./cards.ts";
import { formatFinding, renderGainedFindings } from "./findings.ts";

type Proposal = ResultOf<typeof operations.proposalShow>;

/** What lies inside something new goes without saying. */
function renderScope({ scope, changes }: Proposal): string {
  const implied = new Set(
    changes.flatMap(({ ref, kind, isImplied }) => (isImplied && kind !== "machine" ? ref : [])),
  );
  const groups = Map.groupBy(
    scope.filter(({ ref }) => !implied.has(ref)),
    ({ reason }) => reason,
  );
  const titles = {
    changed: "New or changed",
    removed: "Has lost a part",
    "lead into a change": "Leads into a change",
    "named by a rule": "Named by a new or changed rule",
  };
  return listSection(
    "## Scope",
    [...groups].map(([reason, entries]) => `${titles[reason]}: ${codes(entries.map(({ ref }) => ref))}`),
  );
}

const renderFindings = (proposal: Proposal): string =>
  paragraphs(
    renderGainedFindings(proposal.findings, labelOf(proposal), "### Findings of `verify` gained"),
    listSection("### Findings of `verify` lost", proposal.findings.lost.map(formatFinding)),
  );

export function renderProposal(proposal: Proposal, { link }: View): string {
  const { touched, changes, warnings, tasks, drifts, openCards, errors, required } = proposal;
  const problems = errors.map((error) => describeProblem(error, link(error.path), NO_COLOURS));
  return paragraphs(
    lines(
      `# ${proposalLine(proposal)}`,
      link(proposal.path),
      `Version: ${proposal.version}`,
      required.length > 0 && `Requires: ${required.map(nameOf).join(", ")}`,
      touched.length > 0 &&
        `Files: ${touched.map(({ file, change }) => annotated(code(file), change !== "changed" && change)).join(", ")}`,
    ),
    proposal.body,
    changes.length > 0 && paragraphs("## Change in behaviour", renderBehaviour(changes, warnings, "###")),
    renderFindings(proposal),
    renderScope(proposal),
    listSection(
      "## Tasks",
      tasks.map((task) => annotated(nameOf(task), task.technical && "technical", codes(task.refs))),
    ),
    listSection(
      "## Resolves",
      drifts.map(({ drift, number, title, decision, fix, note }) =>
        annotated(`${labelOf({ id: drift, number })} ${title ?? ""}: ${DECISIONS[decision]}`, fix, note),
      ),
    ),
    listSection("## Open cards that it touches", openCards.map(nameOf)),
    problems.length > 0 && `## In the way\n${fenced(problems.join("\n\n"), "text")}`,
  );
}
