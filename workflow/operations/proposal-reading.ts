import * as z from "zod/mini";
import { scopeOf } from "../../compiler/diff/scope.ts";
import { OverlapIndex } from "../../compiler/overlap.ts";
import { isSameId, isUndecided, type Card } from "../cards/card.ts";
import { openWork } from "../cards/deck.ts";
import { cardView, findCard } from "../cards/find-card.ts";
import { readDriftBody } from "../drifts/drift-body.ts";
import { flag } from "../input-fields.ts";
import { defineOperation, succeed } from "../operation.ts";
import { getFindings } from "../proposals/findings.ts";
import { obstaclesOf } from "../proposals/obstacles.ts";
import { Preview } from "../proposals/preview.ts";
import { NEW, tasksIn, touchedFiles } from "../proposals/touched-files.ts";
import { getCardVersion } from "../proposals/version.ts";
import { changeViews, warningChanges } from "../views/behaviour.ts";
import { brokenOf, linkTo, proposalView } from "../views/card-views.ts";

export const proposalList = defineOperation({
  input: () => z.strictObject({ all: flag() }),
  run({ project }, { all }) {
    const proposals = project.deck("proposal").cards.filter((proposal) => all || isUndecided(proposal));
    return succeed({
      proposals: proposals.map((proposal) => proposalView(project, proposal)),
      broken: brokenOf(project, "proposal"),
    });
  },
});

/** Unfinished Tasks and open Drifts on what it changes, and undecided Proposals on the same files. */
function openCardsTouchedBy({ project, proposal, diff, files, foundation }: Preview): Card[] {
  const changed = new OverlapIndex<true>(() => project.model);
  changed.add(
    true,
    diff.changes.flatMap(({ kind, ref, from, isRuleOnly, ruleStates = [] }) =>
      kind === "system" || kind === "fragment" || isRuleOnly ? ruleStates : [from ?? ref, ...ruleStates],
    ),
  );
  const keys = new Set(files.map(({ key }) => key));
  const isRival = (other: Card<"proposal">): boolean =>
    other !== proposal &&
    isUndecided(other) &&
    !foundation.pending.includes(other) &&
    !other.fields.requires.some((id) => isSameId(id, proposal.id)) &&
    touchedFiles(project, other).some(({ key }) => keys.has(key));
  return [
    ...openWork(project).filter(({ fields }) => changed.overlapping(fields.refs).length > 0),
    ...project.deck("proposal").cards.filter(isRival),
  ];
}

export const proposalShow = defineOperation({
  input: () => z.strictObject({ id: z.string() }),
  run({ project }, { id }) {
    const proposal = findCard(project, "proposal", id);
    const preview = new Preview(project, proposal);
    const undecided = isUndecided(proposal);
    return succeed({
      ...proposalView(project, proposal, preview),
      /** For the `expectedVersion` of a decision. */
      version: getCardVersion(project, proposal),
      body: project.bodyOf(proposal),
      required: proposal.fields.requires
        .flatMap((id) => project.deck("proposal").get(id) ?? [])
        .map((card) => cardView(project, card)),
      touched: preview.files.map(({ key, copy, content, base = NEW }) => ({
        file: key,
        change: content === null ? "deleted" : base === NEW ? "added" : "changed",
        path: content === null ? null : copy,
      })),
      changes: changeViews(preview.diff),
      scope: scopeOf(preview.diff.changes, preview.model),
      warnings: undecided
        ? warningChanges(preview.before, preview.compilation, preview.diff)
        : { gained: [], lost: [] },
      /** What `verify` finds with it and not without, and the reverse. */
      findings: undecided ? getFindings(preview) : { gained: [], lost: [], complete: true },
      tasks: tasksIn(project, proposal).cards.map((task) => {
        const { technical, refs } = task.fields;
        return { ...cardView(project, task), technical, refs, body: project.bodyOf(task) };
      }),
      drifts: proposal.fields.drifts.map((entry) => {
        const drift = project.deck("drift").get(entry.drift);
        const fix =
          drift && entry.decision === "fix-code"
            ? readDriftBody(project.bodyOf(drift)).options[(entry.option ?? 1) - 1]
            : undefined;
        return {
          ...entry,
          number: drift ? project.numbering.of(drift) : null,
          title: drift?.title ?? null,
          fix: fix?.title ?? null,
        };
      }),
      openCards: undecided ? openCardsTouchedBy(preview).map((card) => linkTo(project, card)) : [],
      /** All that keeps it from being applied. */
      errors: undecided ? obstaclesOf(preview) : [],
    });
  },
});
