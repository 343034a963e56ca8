import { findCard } from "./cards/find-card.ts";
import type { Project } from "./project.ts";
import { Preview } from "./proposals/preview.ts";

/** What a question is about: the project as it is or, given a Proposal, as it would be. */
export const subjectOf = (project: Project, proposal: string | undefined): Project | Preview =>
  proposal === undefined ? project : new Preview(project, findCard(project, "proposal", proposal));
