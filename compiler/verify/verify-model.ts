import type { Model } from "../model.ts";
import { isPossible } from "../reports/trace-lines.ts";
import { findCertainTraces } from "./certain-traces.ts";
import type { Budget } from "./delivery.ts";
import { networkOf, type Network } from "./network.ts";
import { groupsOf, questionsOf, type Group, type Question } from "./questions.ts";
import { listSearchResults, type SearchResult } from "./search-results.ts";
import { Search } from "./search.ts";
import { tablesOf } from "./tables.ts";
import { tracer } from "./trace-to.ts";
import type { Trace, Verification } from "./verification.ts";

/** A configuration of many Machines takes more time and memory, so the bound is on steps too. */
const STEPS_A_CONFIGURATION = 200;
const FEWEST_STEPS = 100_000;
/** A thousand coupled Machines can have thousands of findings, each with a trace through all of them. */
const MOST_TRACED_STEPS = 50_000;

export interface VerifyOptions {
  readonly maxStates: number;
  /** Only the questions that concern these Machines. */
  readonly about?: ReadonlySet<string> | undefined;
  readonly onProgress?: ((configurations: number) => void) | undefined;
}

/** What the searches of all groups share. */
interface VerifyContext {
  readonly network: Network;
  readonly budget: Budget;
  /** For the searches that tell certain findings from possible ones. They revisit counted configurations. */
  readonly certaintyBudget: Budget;
  /** By `SearchResult.key`. */
  readonly findings: Map<string, { readonly result: SearchResult; readonly trace: Trace }>;
  readonly onProgress: VerifyOptions["onProgress"];
  configurationCount: number;
}

const countSteps = (trace: Trace): number => trace.reduce((sum, { steps }) => sum + steps.length, 0);

/** Adds the group's findings to `context`. Returns whether its search was complete. */
function searchGroup({ members, questions }: Group, context: VerifyContext): boolean {
  const { network, budget, certaintyBudget, findings, onProgress } = context;
  const tables = budget.steps > 0 && budget.configurations > 0 ? tablesOf(members) : undefined;
  if (!tables) return false;
  const search = new Search(tables, questions, network.cyclic, budget);
  let isComplete = search.run((visited) => onProgress?.(context.configurationCount + visited));
  const count = Math.min(search.configurations.count, budget.configurations);
  context.configurationCount += count;
  budget.configurations -= count;

  const traceTo = tracer(search);
  const possibleResults: SearchResult[] = [];
  let tracedStepCount = 0;
  for (const result of listSearchResults(search, search)) {
    // Several groups can contain one livelock.
    if (findings.has(result.key)) continue;
    if (tracedStepCount > MOST_TRACED_STEPS) {
      isComplete = false;
      break;
    }
    const trace = traceTo(result.witness);
    tracedStepCount += countSteps(trace);
    findings.set(result.key, { result, trace });
    if (isPossible(trace)) possibleResults.push(result);
  }

  // The first trace is a shortest one, but a longer one may need no prose.
  const possibleKeys = new Set(possibleResults.map(({ key }) => key));
  const isClassified = findCertainTraces(
    possibleResults,
    search,
    network,
    certaintyBudget,
    (result, getTrace) => {
      if (possibleKeys.delete(result.key) || (result.kind === "livelock" && !findings.has(result.key)))
        findings.set(result.key, { result, trace: getTrace() });
    },
  );
  return isComplete && isClassified;
}

/** Runs the Machines of a valid Model together, each question among only those that can influence it. */
export function verifyModel(model: Model, { maxStates, about, onProgress }: VerifyOptions): Verification {
  const network = networkOf(model);
  const isSelected = (question: Question): boolean =>
    !about ||
    (question.kind === "lost"
      ? about.has(question.event.owner.role.id)
      : question.seeds.some(({ source }) => about.has(source.role.id)));
  const createBudget = (): Budget => ({
    configurations: maxStates,
    steps: Math.max(FEWEST_STEPS, maxStates * STEPS_A_CONFIGURATION),
  });
  const context: VerifyContext = {
    network,
    budget: createBudget(),
    certaintyBudget: createBudget(),
    findings: new Map(),
    onProgress,
    configurationCount: 0,
  };
  const unfinished: string[][] = [];
  for (const group of groupsOf(questionsOf(model, network).filter(isSelected), network))
    if (!searchGroup(group, context)) unfinished.push(group.members.map(({ source }) => source.role.id));

  const verification: Verification = {
    stuck: [],
    lost: [],
    livelocks: [],
    violated: [],
    configurations: context.configurationCount,
    unfinished,
  };
  for (const { result, trace } of context.findings.values()) {
    if (result.kind === "never") verification.violated.push({ rule: result.rule, trace });
    else if (result.kind === "stuck")
      verification.stuck.push({ machine: result.member.source, leaf: result.leaf, trace });
    else if (result.kind === "lost") verification.lost.push({ event: result.event, trace });
    else verification.livelocks.push({ event: result.event, overflows: result.overflows, trace });
  }
  return verification;
}
