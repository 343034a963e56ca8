import { useEffect, useMemo, useState } from "preact/hooks";
import { EXACT } from "../../../compiler/analysis/graph.ts";
import { selectSteps } from "../../../compiler/analysis/steps.ts";
import { ancestry, nodesById, visiting, type DiagramEdge } from "../../../diagram-sprotty/diagram.ts";
import type { Highlight } from "../../../diagram-sprotty/sprotty-graph.ts";
import type { Result } from "../../protocol.ts";
import { Notice, Prose } from "../parts.tsx";
import { call } from "../transport.ts";

/** One step of a walk: the ID of the arrow taken or, if the Machine stays put, of an arrow passed over. */
interface WalkStep {
  readonly id: string;
  readonly stays: boolean;
}

/** Steps through a Machine by its Events, and lights the way that was taken. */
export function Walk({
  diagram,
  proposal,
  onChange,
}: {
  diagram: Result<"diagram">;
  proposal: string | undefined;
  onChange: (highlight: Highlight) => void;
}) {
  const [history, setHistory] = useState<readonly WalkStep[]>([]);
  const [note, setNote] = useState<string>();
  const nodes = useMemo(() => nodesById(diagram), [diagram]);
  const edges = diagram.edges.filter(({ change, events }) => change !== "removed" && events.length > 0);
  const enter = (id: string | null): string | null => {
    const initial = diagram.nodes.find(({ parent, isInitial }) => parent === id && isInitial);
    return initial ? enter(initial.id) : id;
  };
  const labelOf = (id: string): string => nodes.get(id)?.label ?? "";
  const listChoices = (leaf: string): { edge: DiagramEdge; stays: boolean }[] => {
    const exits = ancestry(nodes, leaf)
      .flatMap((id) => edges.filter(({ source }) => source === id))
      .flatMap((edge) =>
        (diagram.transitionKinds[`${edge.ref ?? ""} → ${labelOf(edge.target)}`] ?? ([EXACT] as const)).map(
          (kind) => ({ edge, kind }),
        ),
      );
    return [...Map.groupBy(exits, ({ edge }) => edge.events[0]).values()].flatMap((eventExits) => {
      // Several Transitions can share one arrow.
      const takenEdges = new Set(selectSteps(eventExits, ({ kind }) => kind).map(({ exit }) => exit?.edge));
      return [...takenEdges].map((edge) => ({ edge: edge ?? eventExits[0]!.edge, stays: !edge }));
    });
  };

  const steps = history.flatMap(({ id, stays }) => {
    const edge = edges.find((candidate) => candidate.id === id);
    return edge ? { edge, stays } : [];
  });
  const leaves = [enter(null) ?? ""];
  for (const { edge, stays } of steps) leaves.push(stays ? leaves.at(-1)! : enter(edge.target)!);
  const current = leaves.at(-1)!;
  const choices = listChoices(current);
  useEffect(() => {
    const visited = visiting(nodes, leaves);
    const takenIds = history.flatMap(({ id, stays }) => (stays ? [] : id));
    onChange({ current, lit: steps.length > 0 ? new Set([...visited, ...takenIds]) : undefined });
  }, [history, diagram]);

  const goTo = async (to: string): Promise<void> => {
    const { result, error } = await call("paths", {
      machine: diagram.ref!,
      from: labelOf(current),
      to,
      max: 1,
      proposal,
    });
    const found = result?.paths[0]
      ?.slice(1)
      .map(
        ({ state, via }) =>
          edges.find(
            (edge) =>
              labelOf(edge.source) === via!.source &&
              edge.events[0] === via!.event &&
              labelOf(enter(edge.target)!) === state,
          )!.id,
      );
    setNote(found ? undefined : (error?.message ?? `No path leads from ${labelOf(current)} to ${to}.`));
    if (found) setHistory([...history, ...found.map((id) => ({ id, stays: false }))]);
  };
  return (
    <>
      <p class="kind">Now in</p>
      <h2>{labelOf(current)}</h2>
      <div class="actions">
        <button disabled={history.length === 0} onClick={() => setHistory(history.slice(0, -1))}>
          Back
        </button>
        <button disabled={history.length === 0} onClick={() => setHistory([])}>
          Start again
        </button>
      </div>
      <h3>{choices.length > 0 ? "What happens next?" : "Nothing more can happen"}</h3>
      {choices.map(({ edge: { id, events, target, prose }, stays }) => (
        <button key={`${id} ${stays}`} class="choice" onClick={() => setHistory([...history, { id, stays }])}>
          <span>
            <code>{events[0]}</code> {stays ? "stays in" : "→"} <b>{labelOf(stays ? current : target)}</b>
          </span>
          <small class="clamped">
            <Prose inline text={stays ? "If no condition holds." : prose} />
          </small>
        </button>
      ))}
      {choices.length > 0 && (
        <select
          aria-label="Shortest path to"
          value=""
          onChange={({ currentTarget }) => void goTo(currentTarget.value)}
        >
          <option value="">Shortest path to…</option>
          {diagram.nodes.map(
            ({ id, kind, label, change }) =>
              kind === "state" && change !== "removed" && <option key={id}>{label}</option>,
          )}
        </select>
      )}
      <Notice error={note === undefined ? undefined : { message: note }} />
      {steps.length > 0 && <h3>So far</h3>}
      <ol class="steps">
        {steps.map(({ edge: { events }, stays }, index) => (
          <li key={index}>
            <code>{events[0]}</code> {stays ? "stays in" : "→"} {labelOf(leaves[index + 1]!)}
          </li>
        ))}
      </ol>
    </>
  );
}
