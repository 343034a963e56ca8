import * as z from "zod/mini";
import { expectValid } from "../expect-valid.ts";
import { flag, optionalText } from "../input-fields.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { ignoredSettings, parseSettings, PROJECT_SETTINGS, userSettingsFile } from "../settings.ts";
import {
  builtInSkillWrites,
  installedFolders,
  requirementSkillWrites,
  skillsFolder,
} from "../skill-writes.ts";
import type { Write } from "../store/write.ts";

/** Where skills go: wherever they are already, and in a folder that was asked for, which is then remembered. */
export function skillsFolders(
  project: Project,
  asked: string | undefined,
): { folders: string[]; writes: Write[] } {
  const installed = installedFolders(project);
  const configured = skillsFolder(project.settings.skillsDir);
  if (asked === undefined) return { folders: installed.length > 0 ? installed : [configured], writes: [] };
  const skillsDir = skillsFolder(asked);
  const settings = { ...parseSettings(PROJECT_SETTINGS, project.files.read(PROJECT_SETTINGS)), skillsDir };
  const writes =
    skillsDir === configured
      ? []
      : [{ path: PROJECT_SETTINGS, text: `${JSON.stringify(settings, null, 2)}\n` }];
  return { folders: [...new Set([skillsDir, ...installed])], writes };
}

export const skillsUpdate = defineOperation({
  input: () => z.strictObject({ skillsDir: optionalText(), onlyRequirements: flag() }),
  writes: always,
  run({ project }, { skillsDir, onlyRequirements }) {
    expectValid(project, "skills made from it could lack Requirements");
    const { folders, writes } = onlyRequirements
      ? { folders: installedFolders(project), writes: [] }
      : skillsFolders(project, skillsDir);
    const results = [
      builtInSkillWrites(project, onlyRequirements ? [] : folders),
      requirementSkillWrites(project, project.model, folders),
    ];
    return succeed({ folders, kept: results.flatMap(({ kept }) => kept) }, [
      ...writes,
      ...results.flatMap((result) => result.writes),
    ]);
  },
});

export const settings = defineOperation({
  input: () => z.strictObject({}),
  run: ({ project }) =>
    succeed({
      settings: { ...project.settings, ...project.userSettings },
      projectNames: Object.keys(project.settings),
      ignored: ignoredSettings(project.files),
      projectFile: PROJECT_SETTINGS,
      userFile: userSettingsFile(),
    }),
});
