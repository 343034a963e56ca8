import type { Project } from "../project.ts";
import { mainSkillsFolder } from "../skill-writes.ts";
import type { Job, JobKind } from "./job.ts";

const SKILLS: Readonly<Record<JobKind, string>> = {
  design: "trama-design",
  scan: "trama-scan",
  import: "trama-import",
  resolve: "trama-resolve-drifts",
  define: "trama-define",
  run: "trama-implement",
};

/** The setting that names the model for each kind of work. */
export const MODEL_SETTINGS = {
  design: "analysis",
  import: "analysis",
  resolve: "analysis",
  define: "analysis",
  scan: "scan",
  run: "execution",
} as const;

/** Text that someone else wrote, on one line. Agents read a word after `@` or `#` as a file to attach. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(
    /@|(?<![\p{L}\p{N}])#|[\u0085\u2028\u2029]/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function runSentences(
  { userSettings: { parallelExecution, advisorScanner, scan } }: Project,
  isOneTask: boolean,
): string[] {
  return [
    parallelExecution && !isOneTask
      ? "Give batches of Tasks to sub-agents, if you have any."
      : "Do one Task at a time.",
    advisorScanner
      ? `Have a reviewer${scan && ` on the model ${quoted(scan)}`} check each Task.`
      : "Scan the Tasks' scope before and after.",
  ];
}

/** All that an agent is told, on one line. The developer's own words stay in files, which it names. */
export function instructionFor(project: Project, { id, kind, subject, run }: Job): string {
  const { language } = project.settings;
  const folder = mainSkillsFolder(project);
  return [
    `Use the skill ${SKILLS[kind]} (${quoted(`${folder}/${SKILLS[kind]}/SKILL.md`)}) ${subject}.`,
    ...(run ? runSentences(project, run.task !== null) : []),
    `Start at most ${project.userSettings.maxParallelAgents} sub-agents at a time.`,
    `Write prose in ${language ? `the language ${quoted(language)}` : "the language of the Model"}.`,
    `Your job is ${id}: pass --as ${id} to trama, and as your very last step run: trama job done ${id} --summary "<what the developer should know>"`,
  ].join(" ");
}
