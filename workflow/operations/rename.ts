import * as z from "zod/mini";
import { isPassedOver } from "../../compiler/role.ts";
import { code } from "../../compiler/wording.ts";
import { cardView } from "../cards/find-card.ts";
import { Changes } from "../changes.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { addDraft } from "../proposals/add-draft.ts";
import { keyOfPath } from "../proposals/proposal-key.ts";
import type { FileChange } from "../proposals/register.ts";
import { refuse } from "../refusal.ts";
import { carryCards, openCards } from "../rename/carry-cards.ts";
import { planRename, type RenamePlan } from "../rename/plan-rename.ts";
import { installedFolders, requirementSkillWrites } from "../skill-writes.ts";
import type { Write } from "../store/write.ts";

/** A Feature's folder may hold images, which its prose links to. */
function movePassedOver(project: Project, [from, to]: NonNullable<RenamePlan["move"]>): Write[] {
  return project.files
    .listEverything(`.trama/${from}`)
    .filter(({ path }) => path.split("/").slice(1).some(isPassedOver))
    .flatMap((entry) => {
      const bytes =
        project.files.bytesOf(entry) ??
        refuse(
          "unreadable-file",
          `${code(entry.path)} cannot be moved along.`,
          "Move it out of the folder first.",
        );
      return [
        { path: entry.path, text: null },
        { path: entry.path.replace(from, to), text: bytes },
      ];
    });
}

function proposeRename(changes: Changes, { from, to, files }: RenamePlan) {
  const touched = files.flatMap(({ path, newPath, before, after }): FileChange[] =>
    path === newPath
      ? [{ key: keyOfPath(path), base: before, text: after }]
      : [
          { key: keyOfPath(path), base: before, text: null },
          { key: keyOfPath(newPath), base: null, text: after },
        ],
  );
  return cardView(
    changes.context.project,
    addDraft(changes, `Rename ${from} to ${to}`, "Only the name changes.", touched),
  );
}

export const rename = defineOperation({
  input: () => z.strictObject({ ref: z.string(), name: z.string() }),
  writes: always,
  run(context, { ref, name }) {
    const { project, caller } = context;
    const plan = planRename(project, ref, name);
    const { from, to, files, move } = plan;
    const changes = new Changes(context);
    const proposal = caller.agent !== null && files.length > 0 ? proposeRename(changes, plan) : null;
    if (!proposal) {
      for (const { path, newPath, after } of files) {
        changes.put({ path: `.trama/${path}`, text: null }, { path: `.trama/${newPath}`, text: after });
      }
      if (move) changes.put(...movePassedOver(project, move));
      carryCards(changes, openCards(project), plan.renames, plan.anchorChanges);
      if (project.isValid)
        changes.put(...requirementSkillWrites(project, plan.model, installedFolders(project)).writes);
    }
    /** From an agent, the Model is left alone and `proposal` is a draft that holds the rename. */
    return succeed({ from, to, ...proposal, proposal: proposal?.id ?? null }, changes.writes);
  },
});
