import { posix } from "node:path";
import type { Model } from "../compiler/model.ts";
import { code } from "../compiler/wording.ts";
import { isMarked } from "../skills/mark.ts";
import { requirementSkills, type SkillFile } from "../skills/requirement-skills.ts";
import { bundledFiles } from "./bundled-files.ts";
import type { Project } from "./project.ts";
import { refuse } from "./refusal.ts";
import { DEFAULT_SKILLS_FOLDER } from "./settings.ts";
import type { Write } from "./store/write.ts";

const USUAL_FOLDERS = [
  DEFAULT_SKILLS_FOLDER,
  ...["claude", "cursor", "gemini", "github", "omp"].map((tool) => `.${tool}/skills`),
];

export interface SkillWrites {
  readonly writes: Write[];
  /** Files that are in the way and are not Trama's. */
  readonly kept: string[];
}

/** A skills folder as it is written in settings: relative to the project, with `/`. */
export function skillsFolder(given: string): string {
  const folder = posix.normalize(given.replaceAll("\\", "/")).replace(/\/$/, "");
  if (!/^(?:\/|\.\.?(?:\/|$)|\.trama(?:\/|$)|\w:|$)/.test(folder)) return folder;
  return refuse(
    "outside-project",
    `${code(given)} is not a folder for skills inside the project.`,
    `Give a relative path that stays in the project and out of \`.trama\`, such as ${code(DEFAULT_SKILLS_FOLDER)}.`,
  );
}

/** The skills folders that hold `trama-design`. */
export const installedFolders = (project: Project): string[] =>
  [...new Set([skillsFolder(project.settings.skillsDir), ...USUAL_FOLDERS])].filter(
    (folder) => project.textOf(`${folder}/trama-design/SKILL.md`) !== undefined,
  );

const isRequirementSkill = (path: string): boolean => path.startsWith("trama-req-");

export const requirementSkillWrites = (
  project: Project,
  model: Model,
  folders: readonly string[],
): SkillWrites =>
  synchronise(project, folders, folders.length > 0 ? requirementSkills(model) : [], isRequirementSkill);

export function builtInSkillWrites(project: Project, folders: readonly string[]): SkillWrites {
  const files = bundledFiles("skills/built-in");
  const names = new Set(files.map(([path]) => path.split("/")[0]));
  return synchronise(project, folders, files, (path) => names.has(path.split("/")[0]));
}

/** Someone may have edited a built-in skill, so only `skills update` replaces one. */
export function missingSkills(project: Project, folders: readonly string[]): SkillWrites {
  const { writes, kept } = builtInSkillWrites(project, folders);
  return { writes: writes.filter(({ path }) => project.files.read(path) === undefined), kept };
}

export const mainSkillsFolder = (project: Project): string =>
  installedFolders(project)[0] ?? skillsFolder(project.settings.skillsDir);

/** Deletes all of Trama's skills in a folder. */
export const skillRemovals = (project: Project, folder: string): Write[] =>
  synchronise(project, [folder], [], (path) => path.startsWith("trama-")).writes;

/** Makes the marked files that `isOurs` accepts equal `wanted` in each folder. */
function synchronise(
  project: Project,
  folders: readonly string[],
  wanted: readonly SkillFile[],
  isOurs: (path: string) => boolean,
): SkillWrites {
  const result: SkillWrites = { writes: [], kept: [] };
  for (const folder of folders) {
    const texts = new Map<string, string | null>(wanted);
    const foreign = new Set<string>();
    for (const entry of project.files.list(folder, 3)) {
      const path = entry.path.slice(folder.length + 1);
      if (!isOurs(path)) continue;
      const content = project.files.contentOf(entry);
      if (typeof content === "string" && isMarked(content)) texts.set(path, texts.get(path) ?? null);
      else if (texts.has(path) || !path.includes("/")) {
        result.kept.push(entry.path);
        // Someone else's skill of this name is left whole.
        foreign.add(path.replace(/\/SKILL\.md$/, ""));
      }
    }
    for (const [path, text] of texts) {
      if (!foreign.has(path) && !foreign.has(path.split("/")[0]!))
        result.writes.push({ path: `${folder}/${path}`, text });
    }
  }
  return { writes: result.writes, kept: result.kept.sort() };
}
