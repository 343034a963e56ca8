import { isUndecided, type Proposal } from "../cards/card.ts";
import type { Project } from "../project.ts";
import { findingChanges } from "../views/finding-changes.ts";
import { Preview } from "./preview.ts";
import { hashOf } from "./touched-files.ts";

/** Hashes the inputs of the search: the files of the Model, and those that Proposals lay over them. */
const hashSearchInput = ({ project, foundation, files }: Preview): string =>
  hashOf(
    JSON.stringify([
      project.model.sources.map(({ path }) => [path, project.files.read(`.trama/${path}`)]),
      [...foundation.files.values(), ...files],
    ]),
  );

/** Searches for the findings that `proposal` gains and loses. For an operation's `prepare`, which holds no lock. */
export function prepareFindings(project: Project, proposal: Proposal | undefined) {
  if (!proposal || !isUndecided(proposal)) return undefined;
  const preview = new Preview(project, proposal);
  return { inputHash: hashSearchInput(preview), findings: getFindings(preview) };
}

/** Returns the findings in `prepared`, and searches only if they are absent or the Model has changed since. */
export function getFindings(
  preview: Preview,
  prepared?: { readonly inputHash: string; readonly findings: ReturnType<typeof findingChanges> },
): ReturnType<typeof findingChanges> {
  return prepared && prepared.inputHash === hashSearchInput(preview)
    ? prepared.findings
    : findingChanges(preview.before, preview.compilation, preview.diff);
}
