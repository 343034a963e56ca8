import type { Card, Proposal } from "../cards/card.ts";
import { CARD_KINDS } from "../cards/card-kinds.ts";
import { labelOf } from "../cards/find-card.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { hashOf, tasksIn, touchedFiles } from "./touched-files.ts";

const VERSION_LENGTH = 12;

/** Lists what a Proposal shows besides its card: its files, its Tasks and the Drifts that it resolves. */
function listProposalContents(project: Project, proposal: Proposal): unknown[] {
  return [
    touchedFiles(project, proposal).map(({ key, content }) => [key, content]),
    tasksIn(project, proposal).cards.map((task) => project.cardText(task)),
    proposal.fields.drifts.map(({ drift: id }) => {
      const drift = project.deck("drift").get(id);
      return drift && project.bodyOf(drift);
    }),
  ];
}

/** Returns a hash that changes whenever the content of `card` does. */
export function getCardVersion(project: Project, card: Card): string {
  const contents = card.kind === "proposal" ? listProposalContents(project, card as Proposal) : [];
  return hashOf(JSON.stringify([project.cardText(card), contents])).slice(0, VERSION_LENGTH);
}

/** Throws `card-changed` if `expectedVersion` is given and is not the current version of `card`. */
export function assertCardVersion(project: Project, card: Card, expectedVersion: string | undefined): void {
  if (expectedVersion === undefined) return;
  const version = getCardVersion(project, card);
  if (version === expectedVersion) return;
  refuse(
    "card-changed",
    `${CARD_KINDS[card.kind].noun} ${labelOf(project, card)} has changed since it was shown: its version is ${version}, not ${expectedVersion}.`,
    "Read it again, then decide.",
  );
}
