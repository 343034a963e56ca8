import { exitsOf, isLeaf } from "../analysis/graph.ts";
import { receiversOf, type DeclaredEvent, type Model } from "../model.ts";
import { neverRules, type LinkedRule } from "../never-rules.ts";
import { coneOf, type Member, type Network } from "./network.ts";

/** `seeds` are the Machines that it is about. */
export type Question = { readonly seeds: readonly Member[] } & (
  | { readonly kind: "stuck"; readonly waiting: readonly number[] }
  | { readonly kind: "lost"; readonly event: DeclaredEvent }
  | { readonly kind: "livelock" }
  | { readonly kind: "never"; readonly rule: LinkedRule; readonly states: readonly number[] }
);

/** Machines that nothing outside them can influence, and what one search of them answers. */
export interface Group {
  readonly members: readonly Member[];
  readonly questions: Question[];
}

/** The leaves whose exits are all on bound Events. Any other can always be left, or is a dead end. */
function waitingLeaves({ graph, uses, source }: Member): number[] {
  if (!source.outline.hasEnd || !uses.some(({ isBound }) => isBound)) return [];
  return [...graph.parents.keys()].filter((state) => {
    const exits = isLeaf(graph, state) ? exitsOf(graph, state) : [];
    return exits.length > 0 && exits.every((exit) => uses[graph.triggers[exit]!]!.isBound);
  });
}

function alwaysTakes({ graph, uses }: Member, event: DeclaredEvent): boolean {
  const trigger = uses.indexOf(event);
  return graph.parents.every(
    (_, state) =>
      !isLeaf(graph, state) || exitsOf(graph, state).some((exit) => graph.triggers[exit] === trigger),
  );
}

export function questionsOf(model: Model, { members, byId, cyclic }: Network): Question[] {
  const questions: Question[] = [];
  for (const member of members) {
    const waiting = waitingLeaves(member);
    if (waiting.length > 0) questions.push({ kind: "stuck", seeds: [member], waiting });
    if (member.declares.some((event) => cyclic.has(event)))
      questions.push({ kind: "livelock", seeds: [member] });
    for (const event of member.declares) {
      if (!event.isBound || !event.isReceived) continue;
      const seeds = receiversOf(model, event).map(({ role }) => byId.get(role.id)!);
      if (!seeds.some((receiver) => alwaysTakes(receiver, event)))
        questions.push({ kind: "lost", seeds, event });
    }
  }
  for (const rule of neverRules(model)) {
    const states = rule.elements.filter((element) => element.kind === "state");
    const seeds = states.map(({ owner }) => byId.get(owner.role.id)!);
    questions.push({ kind: "never", seeds, rule, states: states.map(({ state }) => state) });
  }
  return questions;
}

/** For each Machine, a number that is higher than those of the Machines upstream of it, cycles apart. */
function downstreamRanks(members: readonly Member[]): Int32Array {
  const ranks = new Int32Array(members.length);
  const visited = new Int32Array(members.length);
  let rank = 0;
  for (const root of members) {
    const path = visited[root.index] ? [] : [root];
    for (let member; (member = path.at(-1));) {
      const next = member.upstream[visited[member.index]!++];
      if (!next) ranks[path.pop()!.index] = ++rank;
      else if (!visited[next.index]) path.push(next);
    }
  }
  return ranks;
}

/**
 * One search of a chain answers all questions along it. A question about several Machines comes last, so that
 * its larger group cannot keep the others from finishing. The smallest group is first.
 */
export function groupsOf(questions: readonly Question[], { members }: Network): Group[] {
  const ranks = downstreamRanks(members);
  const rankOf = ({ seeds }: Question): number =>
    seeds.length === 1 ? ranks[seeds[0]!.index]! : -1 / seeds.length;
  const groups: Group[] = [];
  const containing = members.map(() => new Set<Group>());
  for (const question of questions.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    const { seeds } = question;
    let group: Group | undefined;
    for (const other of containing[seeds[0]!.index]!) {
      if (seeds.every(({ index }) => containing[index]!.has(other))) group = other;
      if (group) break;
    }
    if (!group) {
      groups.push((group = { members: coneOf(seeds), questions: [] }));
      for (const { index } of group.members) containing[index]!.add(group);
    }
    group.questions.push(question);
  }
  const sizes = new Map(
    groups.map((group) => [
      group,
      group.members.reduce((sum, { graph }) => sum + Math.log(graph.parents.length), 0),
    ]),
  );
  return groups.sort((a, b) => sizes.get(a)! - sizes.get(b)!);
}
