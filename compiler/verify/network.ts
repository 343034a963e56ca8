import type { Graph } from "../analysis/graph.ts";
import type { DeclaredEvent, MachineSource, Model } from "../model.ts";
import { graphOf } from "../outline.ts";

/** A Machine of a valid Model. */
export interface Member {
  /** Its place among all Machines, by ID. */
  readonly index: number;
  readonly source: MachineSource;
  readonly graph: Graph;
  readonly uses: readonly DeclaredEvent[];
  readonly declares: readonly DeclaredEvent[];
  /** The Machines whose clauses emit an Event that it is on. */
  readonly upstream: Member[];
}

/** Who can influence whom. */
export interface Network {
  readonly members: readonly Member[];
  readonly byId: ReadonlyMap<string, Member>;
  /** The Events whose delivery can lead, through clauses, to its own again. It may hold a few more. */
  readonly cyclic: ReadonlySet<DeclaredEvent>;
}

/** What is left of a graph once all that leads to no cycle, or comes from none, is trimmed away. */
function cyclicCore(edges: readonly (readonly [DeclaredEvent, DeclaredEvent])[]): Set<DeclaredEvent> {
  for (const side of [0, 1] as const) {
    const degrees = new Map<DeclaredEvent, number>();
    const next = new Map<DeclaredEvent, DeclaredEvent[]>();
    for (const edge of edges) {
      const [from, to] = [edge[side], edge[1 - side]!];
      degrees.set(to, (degrees.get(to) ?? 0) + 1);
      (next.get(from) ?? next.set(from, []).get(from)!).push(to);
    }
    const trimmed = new Set([...next.keys()].filter((event) => !degrees.has(event)));
    for (const event of trimmed)
      for (const to of next.get(event) ?? [])
        if (degrees.set(to, degrees.get(to)! - 1).get(to) === 0) trimmed.add(to);
    edges = edges.filter((edge) => !trimmed.has(edge[side]));
  }
  return new Set(edges.flat());
}

export function networkOf(model: Model): Network {
  const members = model.wiring
    .toSorted((a, b) => (a.source.role.id < b.source.role.id ? -1 : 1))
    .map(({ source, uses, declares }, index): Member => ({
      index,
      source,
      graph: graphOf(source.outline),
      uses: uses as DeclaredEvent[],
      declares,
      upstream: [],
    }));
  const emitters = new Map<DeclaredEvent, Member>();
  const causes: [DeclaredEvent, DeclaredEvent][] = [];
  for (const member of members) {
    const { triggers, firstEmission, emissions } = member.graph;
    for (let exit = 0; emissions.length > 0 && exit < triggers.length; exit++) {
      for (let at = firstEmission[exit]!; at < firstEmission[exit + 1]!; at++) {
        const event = member.declares[emissions[at]!]!;
        emitters.set(event, member);
        causes.push([member.uses[triggers[exit]!]!, event]);
      }
    }
  }
  for (const { uses, upstream } of members)
    for (const event of uses) if (emitters.has(event)) upstream.push(emitters.get(event)!);
  return {
    members,
    byId: new Map(members.map((member) => [member.source.role.id, member])),
    cyclic: cyclicCore(causes),
  };
}

/** Some Machines and all that can influence them, by ID. */
export function coneOf(seeds: readonly Member[]): Member[] {
  const cone = new Set(seeds);
  for (const member of cone) for (const other of member.upstream) cone.add(other);
  return [...cone].sort((a, b) => a.index - b.index);
}
