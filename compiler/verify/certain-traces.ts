import type { Budget } from "./delivery.ts";
import { coneOf, type Member, type Network } from "./network.ts";
import type { Group, Question } from "./questions.ts";
import { getRuleKey, listSearchResults, type SearchResult } from "./search-results.ts";
import { Search } from "./search.ts";
import { omitProseMoves, tablesOf } from "./tables.ts";
import { tracer } from "./trace-to.ts";
import type { Trace } from "./verification.ts";

/** What compiling one State or Transition into tables costs, in steps of the budget. */
const TABLE_ENTRY_STEPS = 50;

/** The questions that `results` answer, grouped by exactly the Machines that can influence them. */
function groupByCone(
  results: readonly SearchResult[],
  questions: readonly Question[],
  network: Network,
): Group[] {
  const keys = new Set(
    results.map((result) => (result.kind === "stuck" ? `stuck ${result.member.index}` : result.key)),
  );
  const answered = questions.filter((question) =>
    question.kind === "never"
      ? keys.has(getRuleKey(question.rule))
      : question.kind === "lost"
        ? keys.has(`lost ${question.event.ref}`)
        : question.kind === "stuck" && keys.has(`stuck ${question.seeds[0]!.index}`),
  );
  for (const result of results)
    if (result.kind === "livelock")
      answered.push({ kind: "livelock", seeds: [network.byId.get(result.event.owner.role.id)!] });
  const groups = new Map<string, Group>();
  for (const question of answered) {
    const members = coneOf(question.seeds);
    const key = members.map(({ index }) => index).join();
    (groups.get(key) ?? groups.set(key, { members, questions: [] }).get(key)!).questions.push(question);
  }
  return [...groups.values()].sort((first, second) => first.members.length - second.members.length);
}

const countTableEntries = (members: readonly Member[]): number =>
  members.reduce((sum, { graph }) => sum + graph.parents.length + graph.enters.length, 0);

/**
 * Searches again for `results` of `groupSearch`, without the steps that rest on prose, and calls `onCertain`
 * for each result that is reached. Only the Machines that can influence a result take part, so another
 * Machine's condition never makes it `possible`. Returns whether every search finished within `budget`.
 */
export function findCertainTraces(
  results: readonly SearchResult[],
  groupSearch: Search,
  network: Network,
  budget: Budget,
  onCertain: (result: SearchResult, getTrace: () => Trace) => void,
): boolean {
  let isComplete = true;
  const runSearch = (search: Search): Search => {
    isComplete = search.run() && isComplete;
    return search;
  };
  for (const { members, questions } of groupByCone(results, groupSearch.questions, network)) {
    const isWholeGroup = members.length === groupSearch.tables.slots.length;
    budget.steps -= TABLE_ENTRY_STEPS * countTableEntries(members);
    if (budget.steps < 0) return false;
    // `tablesOf` accepted the whole group, so it accepts a subset.
    const tables = isWholeGroup ? groupSearch.tables : tablesOf(members)!;
    const stuckQuestions = questions.filter(({ kind }) => kind === "stuck");
    const fullSearch =
      stuckQuestions.length === 0
        ? undefined
        : isWholeGroup
          ? groupSearch
          : runSearch(new Search(tables, stuckQuestions, network.cyclic, budget));
    const search = runSearch(new Search(omitProseMoves(tables), questions, network.cyclic, budget));
    const traceTo = tracer(search);
    for (const result of listSearchResults(search, fullSearch))
      onCertain(result, () => traceTo(result.witness));
  }
  return isComplete;
}
