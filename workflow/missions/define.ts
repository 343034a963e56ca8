import { idKey, type Card } from "../cards/card.ts";
import { asProse, sectionOf } from "../cards/card-text.ts";
import type { Project } from "../project.ts";
import { criteriaOf } from "./contract.ts";
import { STEP_FIELDS } from "./define-steps.ts";
import { recordsOf, type Mission } from "./records.ts";
import { buildHistory, getOriginalId, listForkedHeads } from "./supersession.ts";
import { STEPS, type StepName } from "./words.ts";

export const MOST_QUESTIONS = 2;

type Step = Card<"step">;

export const getStepHistory = (
  project: Project,
  mission: Mission,
  step: StepName,
  isApplicable?: (card: Step) => boolean,
) =>
  buildHistory(
    recordsOf(project, mission, "step").filter(({ fields }) => fields.step === step),
    isApplicable,
  );

/** The head of each step, up to the first step that is forked or does not follow the head of the previous one. */
export function getDefineProgress(project: Project, mission: Mission) {
  const accepted: { card: Step; revision: number }[] = [];
  let previousIds: ReadonlySet<string> | undefined;
  const followsPrevious = ({ fields }: Step): boolean => previousIds?.has(idKey(fields.after ?? "")) ?? true;
  for (const step of STEPS) {
    const history = getStepHistory(project, mission, step, followsPrevious);
    const heads = history.heads.filter(followsPrevious);
    if (heads.length === 0) break;
    if (listForkedHeads(heads, ({ fields }) => fields.output).length > 0)
      return { accepted, fork: { step, heads, history } };
    accepted.push({ card: heads[0]!, revision: history.records.indexOf(heads[0]!) + 1 });
    previousIds = new Set(heads.map(getOriginalId));
  }
  return { accepted, fork: undefined };
}

function briefView(path: string, text: string) {
  const candidates = sectionOf(text, headingOf("candidate_success_criteria")) ?? "";
  return { path, text, candidateCriteria: candidates.match(/(?<=^- ).+/gm) ?? [] };
}

/** Null for a Mission that has no DEFINE. */
export function defineView(project: Project, mission: Mission) {
  const { accepted, fork } = getDefineProgress(project, mission);
  if (mission.fields.perspective !== "product_engineer" && accepted.length === 0 && !fork) return null;
  const brief = accepted[STEPS.length - 1]?.card;
  return {
    complete: !!brief,
    next: STEPS[accepted.length] ?? null,
    steps: accepted.map(({ card, revision }) => ({ step: card.fields.step, revision, path: card.path })),
    questions: recordsOf(project, mission, "question").map(({ id, title, fields }) => ({
      id,
      text: title,
      answer: fields.answer,
    })),
    brief: brief ? briefView(brief.path, project.bodyOf(brief)) : null,
  };
}

const headingOf = (name: string): string =>
  name
    .replace("mvp", "MVP")
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());

const bulleted = (items: readonly string[]): string =>
  items.map((item) => `- ${item.replace(/\s+/g, " ")}`).join("\n");

export function briefText(output: Readonly<Record<string, unknown>>): string {
  const section = (name: string): string[] => {
    const value = output[name] as string | readonly string[];
    const text = typeof value === "string" ? asProse(value) : bulleted(value);
    return text === "" ? [] : [`## ${headingOf(name)}`, text];
  };
  const { texts, lists } = STEP_FIELDS.product_brief;
  const body = [...texts, ...lists].filter((name) => name !== "references" && name !== "next_action");
  return [...body, "next_action"].flatMap(section).join("\n\n");
}

/** The Product Brief with all else that was agreed, for an agent that knows nothing of the Mission. */
export function designRequest(
  project: Project,
  mission: Mission,
  { brief, questions }: { brief: string; questions: readonly { text: string; answer: string | null }[] },
): string {
  const section = (heading: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [`## ${heading}`, bulleted(items)];
  return [
    `# ${mission.title}`,
    `For Mission \`${mission.id}\`.`,
    brief,
    ...section("Agreed criteria", [
      ...new Set(
        criteriaOf(project, mission).map(
          ({ title, fields }) => `${title}${fields.optional ? " (optional)" : ""}`,
        ),
      ),
    ]),
    ...section(
      "The developer's answers",
      questions.flatMap(({ text, answer }) => (answer === null ? [] : `${text} ${answer}`)),
    ),
  ].join("\n\n");
}
