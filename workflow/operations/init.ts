import { basename } from "node:path";
import * as z from "zod/mini";
import { compile, overlay } from "../../compiler/compile.ts";
import { SYSTEM_PATH } from "../../compiler/role.ts";
import { bundledFiles } from "../bundled-files.ts";
import { flag, optionalText } from "../input-fields.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { missingSkills, requirementSkillWrites } from "../skill-writes.ts";
import { skillsFolders } from "./skills.ts";

const AREAS = [
  ["ui", "Interface", "Use when building or changing screens, layout, styling or any text that users see."],
  [
    "tech",
    "Technology",
    "Use when choosing or changing languages, libraries, architecture, build or deployment.",
  ],
  [
    "quality",
    "Quality",
    "Use when writing tests, or when speed, security, accessibility or reliability is at stake.",
  ],
  ["data", "Data", "Use when defining, storing, migrating or showing data."],
  [
    "rules",
    "Business rules",
    "Use when implementing calculations, limits, permissions or other business rules.",
  ],
] as const;

function emptyProject(project: Project): [path: string, text: string][] {
  const name =
    basename(project.files.root)
      .replace(/[^\p{L}\p{N}._-]+/gu, " ")
      .trim() || "System";
  const files: [string, string][] = [[SYSTEM_PATH, `# ${name}\n`]];
  // Someone who has a Model has chosen its Areas, and may have deleted these on purpose.
  if (project.model.system) return files;
  for (const [id, title, description] of AREAS) {
    if (project.model.areas.has(id)) continue;
    files.push([`requirements/${id}/area.md`, `---\ndescription: ${description}\n---\n\n# ${title}\n`]);
  }
  return files;
}

function exampleProject(project: Project): [path: string, text: string][] {
  const files = bundledFiles("examples/shop/.trama");
  const paths = new Set(files.map(([path]) => path));
  const { features, actors } = project.model;
  if ([...features.values(), ...actors.values()].some(({ path }) => !paths.has(path))) {
    refuse(
      "not-empty",
      "This project has a Model of its own, and the example would mix with it.",
      "Run `trama init --example` in an empty folder.",
    );
  }
  return files;
}

export const init = defineOperation({
  input: () => z.strictObject({ example: flag(), skillsDir: optionalText() }),
  writes: always,
  createsProject: "always",
  run({ project }, { example, skillsDir }) {
    const isMissing = (path: string): boolean => project.files.read(path) === undefined;
    const files = new Map(
      (example ? exampleProject(project) : emptyProject(project)).filter(([path]) =>
        isMissing(`.trama/${path}`),
      ),
    );
    const { model, errors } = compile(overlay(project.model.sources, files));
    const { folders, writes } = skillsFolders(project, skillsDir);
    const builtIn = missingSkills(project, folders);
    const generated = requirementSkillWrites(project, model, errors.length === 0 ? folders : []);
    return succeed({ root: project.files.root, folders, kept: [...builtIn.kept, ...generated.kept] }, [
      ...[...files].map(([path, text]) => ({ path: `.trama/${path}`, text })),
      ...writes,
      ...builtIn.writes,
      ...generated.writes,
    ]);
  },
});
