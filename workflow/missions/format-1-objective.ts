// An assessment of stored format 1 does not record its objective, so this module reconstructs it.
import { slugOf, type Card } from "../cards/card.ts";
import { nameOf } from "../cards/card-kinds.ts";
import { layoutOf } from "../cards/card-text.ts";
import type { Changes } from "../changes.ts";
import type { Project } from "../project.ts";
import { recordsOf, type Mission } from "./records.ts";

const GIT_TIMEOUT_MS = 5000;

/** Undefined if git is missing or fails: a Mission does not require a repository. */
function readGitOutput(cwd: string, args: readonly string[]): string | undefined {
  const { status, stdout } = process.getBuiltinModule("node:child_process").spawnSync("git", args, {
    cwd,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    timeout: GIT_TIMEOUT_MS,
  });
  return status === 0 ? stdout : undefined;
}

/** The objective in the commit that added `assessment`. */
function readCommittedObjective(root: string, mission: Mission, assessment: Card): string | undefined {
  const pathspec = `:(literal)${assessment.path}`;
  const commit = readGitOutput(root, ["rev-list", "-1", "HEAD", "--", pathspec])?.trim();
  const text = commit && readGitOutput(root, ["show", `${commit}:./${mission.path}`]);
  return text ? layoutOf(text).title?.title : undefined;
}

function inferObjective(project: Project, mission: Mission): string | null {
  const assessment = recordsOf(project, mission, "assessment").findLast(
    ({ fields }) => fields.supersedes === null,
  );
  if (!assessment) return null;
  // The directory is named after the first objective, and is never renamed.
  const slug = nameOf("mission", mission.path).slice(mission.id.length + 1);
  const isSlugCurrent = slug === "" || slug === slugOf(mission.title);
  if (isSlugCurrent && mission.fields.status === "closed") return mission.title;
  const [, modifiedMs = Infinity] = project.files.list(mission.path, 0)[0]?.stamp ?? [];
  if (modifiedMs <= Date.parse(assessment.fields.created ?? "")) return mission.title;
  return (
    readCommittedObjective(project.files.root, mission, assessment) ?? (isSlugCurrent ? mission.title : slug)
  );
}

const inferredObjectives = new WeakMap<Mission, string | null>();

/** The objective under which the Mission's format 1 assessments were made; null if it has none. */
export function getFormat1Objective(project: Project, mission: Mission): string | null {
  if (mission.fields.format1Objective !== null) return mission.fields.format1Objective;
  if (!inferredObjectives.has(mission)) inferredObjectives.set(mission, inferObjective(project, mission));
  return inferredObjectives.get(mission)!;
}

/** Stores that objective in `mission.md`, so that it is inferred no more. */
export function pinFormat1Objective(changes: Changes, mission: Mission): void {
  const format1Objective = getFormat1Objective(changes.context.project, mission);
  if (format1Objective !== mission.fields.format1Objective) changes.edit(mission, { format1Objective });
}
