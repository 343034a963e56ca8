import * as z from "zod/mini";
import { someProse } from "../input-fields.ts";
import { STEPS, type StepName } from "./words.ts";

const KINDS = [
  "user_provided",
  "observed",
  "hypothesis",
  "recommendation",
  "approved_decision",
  "open_question",
  "risk",
] as const;

/** Each of `texts` is required. */
export const STEP_FIELDS: Readonly<
  Record<StepName, { purpose: string; texts: readonly string[]; lists: readonly string[] }>
> = {
  objective_context: {
    purpose: "Restate what the user wants, and sort what is known from what is guessed.",
    texts: ["original_intent", "interpreted_objective"],
    lists: ["known_information", "hypotheses", "gaps"],
  },
  business_discovery: {
    purpose: "Say whose problem this is, and why solving it is worth anything.",
    texts: ["problem", "value_proposition"],
    lists: ["target_audience", "business_objectives", "uncertainties", "references"],
  },
  requirements: {
    purpose: "List what it must do and be, and how anyone would tell.",
    texts: [],
    lists: [
      "functional_requirements",
      "non_functional_requirements",
      "constraints",
      "dependencies",
      "acceptance_criteria",
      "success_criteria",
      "gaps",
      "references",
    ],
  },
  knowledge_synthesis: {
    purpose: "Classify each statement so far by where it comes from.",
    texts: [],
    lists: ["classifications", "open_questions", "references"],
  },
  product_brief: {
    purpose: "Write the brief that a design can start from.",
    texts: ["objective", "problem", "value_proposition", "next_action"],
    lists: [
      "target_audience",
      "main_journey",
      "requirements",
      "mvp_scope",
      "exclusions",
      "risks",
      "assumptions",
      "approved_decisions",
      "candidate_success_criteria",
      "references",
    ],
  },
};

function listSchema(name: string): z.ZodMiniType {
  if (name === "references")
    return z.array(
      z.union([z.strictObject({ step: z.enum(STEPS), revision: z.int().check(z.minimum(1)) }), someProse()]),
    );
  const item =
    name === "classifications"
      ? z.strictObject({ statement: someProse(), kind: z.enum(KINDS) })
      : someProse();
  return z._default(z.array(item), []);
}

export const outputSchema = (step: StepName) =>
  z.strictObject(
    Object.fromEntries([
      ...STEP_FIELDS[step].texts.map((name) => [name, someProse()] as const),
      ...STEP_FIELDS[step].lists.map((name) => [name, listSchema(name)] as const),
    ]),
  );
