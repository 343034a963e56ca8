import { CARD_KINDS } from "../../workflow/cards/card-kinds.ts";
import { lineOf } from "../../workflow/missions/records.ts";
import { requestsOf } from "../../workflow/operations/requests.ts";
import { Project } from "../../workflow/project.ts";
import { Snapshot } from "../../workflow/store/snapshot.ts";

/** Puts, for each `<kind>` in a command line, the ID of the newest card or request of that kind. */
export function withLatestIds(root: string, line: string) {
  const project = new Project(new Snapshot(root));
  return line.replace(/<(\w+)>/g, (whole, kind) =>
    kind === "request"
      ? requestsOf(project).at(-1).id
      : kind in CARD_KINDS
        ? lineOf(project.deck(kind).cards.at(-1))
        : whole,
  );
}
