import { carry, type Renames } from "../../compiler/references.ts";
import { isUndecided, type Card } from "../cards/card.ts";
import { openWork } from "../cards/deck.ts";
import type { Changes } from "../changes.ts";
import { criteriaOf } from "../missions/contract.ts";
import type { Project } from "../project.ts";
import { tasksIn } from "../proposals/touched-files.ts";
import { createLinkRewriter, listMoves, type AnchorChanges } from "./rewrite-links.ts";

type Referring = Card<"task"> | Card<"drift"> | Card<"criterion">;

/** The cards whose references still matter: those on the Board, the Tasks in undecided Proposals, and criteria. */
export const openCards = (project: Project): Referring[] => [
  ...openWork(project),
  ...project.deck("mission").cards.flatMap((mission) => criteriaOf(project, mission)),
  ...project
    .deck("proposal")
    .cards.filter(isUndecided)
    .flatMap((proposal) => tasksIn(project, proposal).cards),
];

/** Updates the references of `cards` and the links in Tasks and Drifts, and returns the cards that changed. */
export function carryCards(
  changes: Changes,
  cards: readonly Referring[],
  renames: Renames,
  anchorChanges: AnchorChanges = new Map(),
): Card[] {
  const { project } = changes.context;
  const rewriteLinks = createLinkRewriter(listMoves(project.model, renames), anchorChanges);
  return cards.filter((card) => {
    const lists = {
      refs: card.fields.refs,
      divergence: card.kind === "drift" ? card.fields.divergence : [],
    };
    const changed = Object.entries(lists).flatMap(([key, old]) => {
      const refs = old.map((ref) => carry(ref, renames));
      return refs.some((ref, index) => ref !== old[index]) ? [[key, refs] as const] : [];
    });
    if (changed.length > 0) changes.edit(card, Object.fromEntries(changed));
    const text = card.kind === "criterion" ? "" : project.cardText(card);
    const hasChangedLinks = rewriteLinks(card.path, text) !== text;
    if (hasChangedLinks) changes.rewrite(card, (currentText) => rewriteLinks(card.path, currentText));
    return changed.length > 0 || hasChangedLinks;
  });
}
