import { code, count } from "../../compiler/wording.ts";
import type { ForkView } from "../../workflow/missions/forks.ts";
import type { MissionView } from "../../workflow/missions/mission-view.ts";
import type { ResultOf } from "../../workflow/operation.ts";
import type * as operations from "../../workflow/operations/index.ts";
import type { View } from "../command.ts";
import { codes, fenced, lines, list, listSection, paragraphs, withProse } from "../markdown.ts";
import { annotated, nameOf } from "./cards.ts";

const SHOWN = 30;
const lastOf = (items: readonly string[]): string[] =>
  items.length > SHOWN
    ? [`${items.length - SHOWN} earlier ones are in the JSON`, ...items.slice(-SHOWN)]
    : [...items];

export const missionLine = (mission: ResultOf<typeof operations.missionList>["missions"][number]): string =>
  annotated(
    `${mission.id} ${mission.objective}`,
    mission.outcome,
    mission.forkCount > 0 && `${count(mission.forkCount, "fork")} to resolve`,
    `${mission.met} of ${mission.required} required criteria met`,
    mission.perspective,
    mission.status === "closed" ? "closed" : mission.activity,
  );

export const renderMissions = ({ missions, broken }: ResultOf<typeof operations.missionList>): string =>
  list(missions.map(missionLine)) ||
  (broken.length > 0 ? "No Mission can be read." : "There are no Missions.");

/** `commandGroup` is the group whose `resolve` command the text names. */
export const renderForks = (
  forks: readonly ForkView[],
  commandGroup: "mission" | "knowledge" = "mission",
): string =>
  forks.length === 0
    ? ""
    : lines(
        "## Forks",
        `These records differ, and none supersedes the others. The developer chooses one of each fork with \`trama ${commandGroup} resolve --keep <record>\`.`,
        list(
          forks.map(({ kind, subject, title, records }) =>
            lines(
              annotated(
                `${kind} ${subject === kind ? "record" : subject}`,
                kind !== "step" && kind !== "link" && title,
              ),
              list(records.map(({ id, state, text }) => annotated(`${id} ${text}`.trim(), state))),
            ),
          ),
        ),
      );

export const renderResolution = ({ kind, kept }: ResultOf<typeof operations.missionResolve>): string =>
  `Kept ${kind} ${kept}, which supersedes the other records of its fork.`;

export const knowledgeLine = ({
  id,
  statement,
  sources,
  revision,
  forked,
}: MissionView["knowledge"][number]): string =>
  annotated(
    `${id} ${statement}`,
    forked && "forked",
    revision > 1 && `revision ${revision}`,
    `from ${sources.join(", ")}`,
  );

export const renderReadiness = ({ status, gaps, blocker }: MissionView["readiness"]): string =>
  lines(
    `Readiness: ${status}`,
    list([...(blocker === null ? [] : [`Blocker: ${blocker}`]), ...gaps.map((gap) => `Gap: ${gap}`)]),
  );

export const renderDefine = (
  { steps, next, questions, brief }: NonNullable<MissionView["define"]>,
  { link }: View,
): string =>
  lines(
    brief
      ? `Finished. The Product Brief is ${link(brief.path)}`
      : `${steps.length} of 5 steps accepted. Next: ${code(next!)}.`,
    list(
      questions.map(
        ({ id, text, answer }) =>
          `Question ${id}: ${text} ${answer === null ? "(not answered)" : `Answer: ${answer}`}`,
      ),
    ),
  );

function criterionLine({
  id,
  text,
  optional,
  refs,
  state,
  lapseReason,
  assessments,
}: MissionView["criteria"][number]): string {
  const current = state === "forked" ? [] : assessments.filter(({ status }) => status === "current");
  const verdict =
    state === "evidence_changed"
      ? "was met, but its Evidence no longer holds"
      : lapseReason
        ? `unassessed: ${lapseReason === "objective" ? "the objective" : "it or what it cites"} has changed`
        : state;
  return annotated(
    `${id} ${text}`,
    optional && "optional",
    codes(refs),
    verdict,
    ...current.flatMap(({ verifier, note }) => [verifier, note]),
  );
}

export function renderMission(mission: MissionView, view: View): string {
  const evidence = Map.groupBy(mission.evidence, ({ execution }) => execution);
  const executionLine = ({
    id,
    title,
    status,
    actor,
    by,
    task,
    note,
  }: MissionView["executions"][number]): string =>
    lines(
      annotated(`${id} ${title}`, status, withProse(actor, by ?? ""), task === id && "a Task", note),
      list(
        [...new Set([id, task])]
          .flatMap((key) => evidence.get(key ?? "") ?? [])
          .map((each) => annotated(`Evidence ${each.id} ${each.title}`, each.state)),
      ),
    );
  return paragraphs(
    lines(
      `# ${mission.objective}`,
      annotated(
        `Mission ${mission.id}`,
        mission.status,
        `${mission.perspective}, ${mission.perspectiveSource}`,
        mission.activity,
      ),
      `Outcome: ${mission.outcome}`,
      renderReadiness(mission.readiness),
    ),
    renderForks(mission.forks),
    listSection(
      "## Open Drifts that bear on it",
      mission.drifts.map((drift) => annotated(nameOf(drift), drift.critical && "critical")),
    ),
    mission.context,
    listSection(
      `## Success Contract, revision ${mission.contract.revision}`,
      mission.criteria.map(criterionLine),
    ) || "There are no criteria yet, so nothing can be verified. Add one with `trama criterion add`.",
    mission.define && `## DEFINE\n${renderDefine(mission.define, view)}`,
    listSection("## Executions", lastOf(mission.executions.map(executionLine))),
    listSection(
      "## Proposals",
      mission.proposals.map((proposal) => annotated(nameOf(proposal), proposal.status)),
    ),
    listSection("## Knowledge", mission.knowledge.map(knowledgeLine)),
    listSection(
      "## Capabilities",
      mission.capabilities.map(({ id, state }) => annotated(id, state)),
    ),
  );
}

export function renderNextStep(next: ResultOf<typeof operations.missionDefineNext>, { link }: View): string {
  const { step, purpose, skill, contract, references, accepted, questionsLeft, objective } = next;
  if (next.forks.length > 0) return renderForks(next.forks);
  if (step === null)
    return "DEFINE is finished. `trama mission define send` makes a design request of the Product Brief.";
  return paragraphs(
    lines(
      `# ${step}`,
      `Objective: ${objective}`,
      purpose,
      `Skill: ${code(skill!)}. ${count(questionsLeft, "question")} left for the user.`,
    ),
    listSection(
      "Accepted so far:",
      accepted.map((each) => `${each.step}: ${link(each.path)}`),
    ),
    references.length > 0 && `Its \`references\` has to include ${code(JSON.stringify(references[0]))}.`,
    fenced(JSON.stringify(contract), "json"),
  );
}

export function renderInventory({
  files,
  manifests,
  skipped,
  hashed,
  complete,
}: ResultOf<typeof operations.discover>): string {
  const folders = [
    ...Map.groupBy(files, ({ path }) => path.replace(/\/.*/, "/").replace(/^[^/]*$/, "./")),
  ].sort((a, b) => b[1].length - a[1].length);
  const megabytes = files.reduce((sum, { size }) => sum + size, 0) / 1e6;
  return paragraphs(
    `${count(files.length, "file")}, ${megabytes.toFixed(1)} MB; ${hashed} hashed now.${complete ? "" : " Some could not be read."} \`--json\` lists each with its size and hash.`,
    listSection(
      "## Largest folders",
      folders.slice(0, 15).map(([folder, { length }]) => `${folder} ${count(length, "file")}`),
    ),
    listSection("## Manifests", lastOf(manifests)),
    listSection("## Not opened", lastOf(skipped.map(({ path, reason }) => annotated(path, reason)))),
  );
}

export const renderCapabilities = ({
  capabilities,
  unread,
}: ResultOf<typeof operations.capabilities>): string =>
  paragraphs(
    list(capabilities.map(({ id, description }) => withProse(id, description))) ||
      "The project declares none.",
    listSection(
      "## Not read",
      unread.map(({ path, reason }) => annotated(path, reason)),
    ),
  );
