import { openShop } from "./shop.ts";
import { writeFiles } from "./write-files.ts";

const REQUIRED = {
  objective_context: { original_intent: "Returns", interpreted_objective: "Goods can be sent back" },
  business_discovery: { problem: "Returns need e-mail.", value_proposition: "Less support." },
  requirements: { functional_requirements: ["Return a whole order"] },
  knowledge_synthesis: { classifications: [{ statement: "14 days do", kind: "hypothesis" }] },
  product_brief: {
    objective: "Returns",
    problem: "E-mail.",
    value_proposition: "Speed.",
    mvp_scope: ["Whole orders"],
    next_action: "Design it.",
  },
};

/** Each DEFINE step with an output that is accepted. */
export const STEP_OUTPUTS = Object.entries(REQUIRED).map(([step, fields], index, all) => ({
  step,
  output: { ...fields, ...(index > 0 && { references: [{ step: all[index - 1][0], revision: 1 }] }) },
}));

/** The shop, with a Mission that has an Execution. */
export async function shopOnMission(perspective = "product_engineer") {
  const shop = openShop();
  const { root, trama } = shop;
  const mission = (await trama.start({ goal: "Customers can return goods", perspective })).id;
  const execution = (await trama.executionStart({ title: "Test it" })).id;
  async function evidence(file: string, text = "passed\n") {
    writeFiles(root, { [file]: text });
    return (await trama.evidenceAdd({ mission, execution, file })).id;
  }
  /** A criterion, assessed on a file of its own. */
  async function assessed(text: string, result: string, more = {}) {
    const criterion = (await trama.criterionAdd({ mission, text, ...more })).id;
    await trama.assess({
      criterion,
      result,
      verifier: "mechanism:tests",
      evidence: [await evidence(`${text}.txt`)],
    });
    return criterion;
  }
  return {
    ...shop,
    mission,
    execution,
    evidence,
    assessed,
    outcome: async () => (await trama.resume({ mission })).outcome,
  };
}
