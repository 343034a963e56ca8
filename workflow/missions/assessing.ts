import { code } from "../../compiler/wording.ts";
import { cardView } from "../cards/find-card.ts";
import type { Changes } from "../changes.ts";
import type { Project } from "../project.ts";
import { refuse } from "../refusal.ts";
import { getCriterionHistory, getCriterionVersion, type Criterion } from "./contract.ts";
import { evidenceViews } from "./evidence.ts";
import { pinFormat1Objective } from "./format-1-objective.ts";
import { addRecord, assertNotForked, assertVersion, findRecord, lineOf, type Mission } from "./records.ts";
import { getOriginalId } from "./supersession.ts";
import type { RESULTS } from "./words.ts";

/** Its current revision. Refuses a criterion that is removed, forked or not at `expectedVersion`. */
export function findCriterion(
  project: Project,
  argument: string,
  named: string | undefined,
  expectedVersion?: string,
): { criterion: Criterion; mission: Mission } {
  const { card, mission } = findRecord(project, "criterion", argument, named);
  const history = getCriterionHistory(project, mission, card);
  const { id, criterion, forkedRevisions } = history;
  if (!criterion) return refuse("unknown-criterion", `The criterion ${code(id)} has been removed.`);
  assertNotForked(`The criterion ${code(id)}`, forkedRevisions);
  assertVersion("criterion", expectedVersion, getCriterionVersion(project, history));
  return { criterion, mission };
}

export function observeFile({ observer }: Project, path: string): { path: string; hash: string } {
  const found = observer.file(path);
  if (!("fault" in found)) return found;
  if (found.fault === "secret")
    return refuse(
      "secret-evidence",
      `${code(path)} is named like a secret, so it is not opened.`,
      "Refer to a file that holds none.",
    );
  return found.fault === "missing"
    ? refuse("unknown-file", `There is no file ${code(path)} that can be read.`)
    : refuse(
        "outside-project",
        `${code(path)} is not a file that the project shares.`,
        "Copy it into the project, or give its address with `--url`.",
      );
}

/** Refuses Evidence that cannot bear the result. */
export function expectSound(
  project: Project,
  mission: Mission,
  ids: readonly string[],
  { result, isByPerson }: { result: Verdict["result"]; isByPerson: boolean },
): void {
  if (result === "unverified") return;
  for (const { id, state, holds, execution } of evidenceViews(project, mission)) {
    if (!ids.includes(id)) continue;
    if (!holds)
      refuse(
        "evidence-changed",
        `The Evidence ${code(id)} is ${state} since it was recorded.`,
        "Look at it as it is now, and add that as new Evidence.",
      );
    const status = project.deck("execution").get(execution)?.fields.status;
    if (result === "met" && !isByPerson && (status === "failed" || status === "cancelled"))
      refuse(
        "execution-failed",
        `The Evidence ${code(id)} is of an Execution that ${status === "failed" ? "failed" : "was cancelled"}.`,
        "Run the check again, as a new Execution.",
      );
  }
}

interface Verdict {
  readonly result: (typeof RESULTS)[number];
  readonly verifier: string;
  readonly evidence: readonly string[];
  readonly note: string | undefined;
  readonly basis: string;
  readonly asked?: string;
}

export function addAssessment(changes: Changes, mission: Mission, criterion: Criterion, verdict: Verdict) {
  const { result, verifier, evidence, note } = verdict;
  const title = `${result.replace("_", " ")}: ${criterion.title}`;
  const { assessments } = getCriterionHistory(changes.context.project, mission, criterion);
  pinFormat1Objective(changes, mission);
  const card = addRecord(changes, mission, "assessment", title, {
    criterion: lineOf(criterion),
    revision: getOriginalId(criterion),
    ...verdict,
    supersedes: assessments.nextSupersedes,
  });
  return {
    ...cardView(changes.context.project, card),
    mission: mission.id,
    criterion: lineOf(criterion),
    result,
    verifier,
    evidence,
    note: note ?? null,
  };
}
