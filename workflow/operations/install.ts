import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { withHooks } from "../assistants/hook-settings.ts";
import { hasHalfABlock, withBlock, withoutBlock } from "../assistants/instruction-block.ts";
import { hookCommand, OMP_MARK, OMP_MODULE, PLACES } from "../assistants/places.ts";
import { INSTALLATIONS, PLATFORMS, type Platform } from "../assistants/platforms.ts";
import { always, defineOperation, succeed } from "../operation.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { checkSettings, DEFAULT_SKILLS_FOLDER } from "../settings.ts";
import { missingSkills, installedFolders, requirementSkillWrites, skillRemovals } from "../skill-writes.ts";
import { realPathInside } from "../store/inside.ts";
import type { Write } from "../store/write.ts";

const installationsSchema = () =>
  z.partialRecord(
    z.enum(PLATFORMS),
    z.object({
      missionGate: z.boolean(),
      skills: z.string(),
      /** The files and the skills folder that were not there before, and the keys that its settings did not have. */
      created: z.array(z.string()),
      added: z.array(z.string()),
      /** The text of a settings file that was empty or only whitespace, for `uninstall` to restore. */
      blankSettings: z.optional(z.string()),
    }),
  );

type Installations = z.output<ReturnType<typeof installationsSchema>>;

const CURSOR_RULE = "---\ndescription: How to work with Trama in this project\nalwaysApply: true\n---\n";

const emptyFile = (path: string): string =>
  path.endsWith(".json") ? "{}\n" : path.endsWith(".mdc") ? CURSOR_RULE : "\n";

const isEmptyFile = (path: string, text: string): boolean =>
  text.replace(/\s/g, "") === emptyFile(path).replace(/\s/g, "");

const untouched = (path: string, why: string): never =>
  refuse(
    "invalid-assistant-file",
    `${code(path)} cannot be changed: ${why}.`,
    "Nothing was written. Correct it, and run this again.",
    { path },
  );

function textAt(project: Project, path: string): string | undefined {
  const content = project.files.read(path);
  return typeof content === "object"
    ? untouched(path, "it is not a UTF-8 text file inside the project")
    : content;
}

/** Brings one assistant's files to what is wanted. Unless told otherwise, the gate stays as it is. */
function plan(project: Project, platform: Platform, isWanted: boolean, wantsGate?: boolean) {
  const others: Installations = checkSettings(
    installationsSchema(),
    INSTALLATIONS,
    project.files.read(INSTALLATIONS),
  );
  const old = others[platform];
  const missionGate = isWanted && (wantsGate ?? old?.missionGate ?? false);
  Reflect.deleteProperty(others, platform);
  const places = PLACES[platform];
  const created = new Set(old?.created);
  const writes: Write[] = [];
  const isSame = (a: string, b: string): boolean =>
    realPathInside(project.files.root, a) === realPathInside(project.files.root, b);
  /** Other assistants that need the same place keep it, and take over having created it. */
  function isKeptForHeirs(path: string): boolean {
    const heirs = Object.entries(others).filter(
      ([name, { skills }]) =>
        !isWanted && [skills, PLACES[name as Platform].instructions].some((place) => isSame(place, path)),
    );
    for (const [, heir] of created.has(path) ? heirs : [])
      heir.created = [...new Set([...heir.created, path])].sort();
    return heirs.length > 0;
  }

  function change(path: string, edit: (text: string) => string): void {
    const before = textAt(project, path);
    if (isKeptForHeirs(path) || (before === undefined && !isWanted)) return;
    if (before === undefined) created.add(path);
    const text = edit(before ?? emptyFile(path));
    writes.push({ path, text: isEmptyFile(path, text) && created.has(path) ? null : text });
  }

  change(places.instructions, (text) => {
    if (hasHalfABlock(text)) untouched(places.instructions, "it has only one of Trama's two marker comments");
    return isWanted ? withBlock(text) : withoutBlock(text);
  });
  let added = old?.added ?? [];
  let blankSettings = old?.blankSettings;
  const { settings } = places;
  if (settings)
    change(places.hooks, (text) => {
      const command = hookCommand(platform);
      const entries = {
        [settings.prompt]: missionGate ? settings.entry(command, false) : undefined,
        [settings.tool]: isWanted ? settings.entry(command, true) : undefined,
      };
      const isBlank = text.trim() === "";
      if (isBlank) blankSettings = text;
      const result = withHooks(isBlank ? emptyFile(places.hooks) : text, {
        command,
        sample: settings.entry(command, true),
        hasVersion: settings.hasVersion ?? false,
        entries,
        added,
      });
      if ("fault" in result) return untouched(places.hooks, result.fault);
      ({ added } = result);
      return isEmptyFile(places.hooks, result.text) ? (blankSettings ?? result.text) : result.text;
    });
  else if (textAt(project, places.hooks)?.startsWith(OMP_MARK) ?? true)
    writes.push({ path: places.hooks, text: isWanted ? OMP_MODULE : null });
  else if (isWanted) untouched(places.hooks, "it is not Trama's");

  // All but Claude Code also read the shared folder, and would list each skill twice.
  const installed = installedFolders(project);
  const isShared =
    platform !== "claude" && installed.includes(DEFAULT_SKILLS_FOLDER) && !installed.includes(places.skills);
  const skills = isShared ? DEFAULT_SKILLS_FOLDER : places.skills;
  const results = isWanted
    ? [
        missingSkills(project, [skills]),
        requirementSkillWrites(project, project.model, project.isValid ? [skills] : []),
      ]
    : [];
  if (isWanted && skillRemovals(project, skills).length === 0) created.add(skills);
  writes.push(...results.flatMap((result) => result.writes));
  if (!isWanted && created.has(skills) && !isKeptForHeirs(skills))
    writes.push(...skillRemovals(project, skills));

  const all = {
    ...others,
    ...(isWanted && {
      [platform]: { missionGate, skills, created: [...created].sort(), added, blankSettings },
    }),
  };
  const sorted = Object.entries(all).sort(([a], [b]) => (a < b ? -1 : 1));
  writes.push({
    path: INSTALLATIONS,
    text: sorted.length === 0 ? null : `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`,
  });
  return succeed({ platform, missionGate, kept: results.flatMap(({ kept }) => kept) }, writes);
}

export const install = defineOperation({
  input: () => z.strictObject({ platform: z.enum(PLATFORMS), missionGate: z.optional(z.boolean()) }),
  writes: always,
  createsProject: "if there is none",
  run: ({ project }, { platform, missionGate }) => plan(project, platform, true, missionGate),
});

export const uninstall = defineOperation({
  input: () => z.strictObject({ platform: z.enum(PLATFORMS) }),
  writes: always,
  run: ({ project }, { platform }) => plan(project, platform, false),
});
